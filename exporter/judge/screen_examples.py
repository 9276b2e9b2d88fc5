"""What the screen is asked in training. The comparer gives the answers, so an example needs no label."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from appliance.inference.encoder import Encoder
from appliance.inference.judge_inputs import Pair
from appliance.summary.ideas.checking import LONGEST_CLAIM
from appliance.summary.lesson import embed_lesson
from appliance.text.lemmas import find_words
from appliance.text.passage import Passage
from appliance.text.words import count_words
from exporter.data.corpus import read_textbook
from exporter.data.labelled import read_own_questions
from exporter.judge.examples import AGREES, CONTRADICTS, SAYS, Example
from exporter.judge.planting import plant_error, swap_term

UNLABELLED = (True, True, True)
# For each of the comparer's examples: sentences that are quoted from its text, and answers to questions.
QUOTED_SHARE, ANSWERS_SHARE = 0.1, 0.5
ALTERED_SHARE = 0.6  # of true sentences, which come again with a word changed


def make_screen_examples(
    data: Path, examples: Sequence[Example], passes: int, encoder: Encoder, chance: random.Random
) -> Iterator[Example]:
    """Each pass has other quotations, alterations and answers."""
    own = [one for one in examples if not one.pair.question]
    texts = [one.pair.sentences for one in own if one.pair.sentences]
    authors, answers = list(_authors_sentences(data, encoder)), list(_answers())
    for _ in range(passes):
        quoted = chance.sample(texts, int(QUOTED_SHARE * len(texts)))
        made = [*own, *authors, *(Example(Pair(chance.choice(text), text), SAYS) for text in quoted)]
        altered = [_alter(one.pair, chance) for one in made if one.allowed[0] and chance.random() < ALTERED_SHARE]
        made += filter(None, altered)
        made += chance.sample(answers, min(int(ANSWERS_SHARE * len(texts)), len(answers)))
        yield from chance.sample(made, len(made))


def _alter(pair: Pair, chance: random.Random) -> Example | None:
    text = " ".join(pair.sentences)
    planted = chance.random() < 0.4 and plant_error(pair.statement, {word.form for word in find_words(text)}, chance)
    statement = planted or swap_term(pair.statement, text, chance)
    return Example(Pair(statement, pair.sentences), UNLABELLED) if statement else None


def _authors_sentences(data: Path, encoder: Encoder) -> Iterator[Example]:
    for section in read_textbook(data, "biology"):
        evidence = embed_lesson(section.document, encoder).evidence
        texts = [text for text in Passage.of(section.summary).sentence_texts if 4 < count_words(text) < LONGEST_CLAIM]
        for text, vector in zip(texts, encoder.embed(texts), strict=True):
            yield Example(Pair(text, evidence.find(vector, find_words(text)).sentences), AGREES)


def _answers() -> Iterator[Example]:
    """They are short, and have contradictions of many kinds."""
    for question in read_own_questions():
        for text, code in question.answers:
            for idea, letter in zip(question.ideas, code, strict=True):
                if letter != "-" and count_words(text) < LONGEST_CLAIM:
                    yield Example(Pair(idea, [text]), CONTRADICTS if letter == "C" else AGREES)
