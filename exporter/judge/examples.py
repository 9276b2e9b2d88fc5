"""What the judge is asked in training."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np

from appliance.inference.encoder import Encoder
from appliance.inference.judge_inputs import Pair
from appliance.inference.session import Array
from appliance.summary.evidence import EVIDENCE_WORDS, Evidence, Quotation
from appliance.summary.ideas.checking import WIDER_WORDS
from appliance.summary.ideas.search import idea_pair
from appliance.summary.lesson import Lesson, embed_lesson
from appliance.text.lemmas import find_words
from appliance.text.passage import Passage
from appliance.text.words import count_words
from exporter.data.corpus import read_corpus
from exporter.data.labelled import (
    LabelledLesson,
    WrittenSentence,
    read_marked_questions,
    read_own_questions,
    read_records,
)
from exporter.judge.planting import plant_error
from exporter.judge.settings import JudgeSettings

# Which of says, contradicts and silent would be right.
Allowed = tuple[bool, bool, bool]
SAYS, CONTRADICTS, SILENT = (True, False, False), (False, True, False), (False, False, True)
AGREES, UNSAID = (True, False, True), (False, True, True)
_LABELS = {"correct": SAYS, "contradictory": CONTRADICTS, "incorrect": SILENT, "S": SAYS, "C": CONTRADICTS, "-": SILENT}
GOOD_CONTENT = 0.3
SAME_IDEA = 0.6  # the cosine from which a sentence of the lesson stands for a written idea
FAR = 0.25  # the cosine under which an idea is so plainly missing that it would teach nothing
WIDER_SHARE = 0.06  # of the sentences, which get the evidence of a second look


@dataclass(frozen=True)
class Example:
    pair: Pair
    allowed: Allowed
    main: float | None = None  # whether the statement is a main point of the text
    empty: float | None = None  # whether it only names things


Case = list[Example]  # that differ little, and so teach most when they come together
Embed = Callable[[str], Array]


def make_examples(data: Path, settings: JudgeSettings, encoder: Encoder) -> list[Example]:
    chance, embed = random.Random(settings.seed), cache(lambda text: encoder.embed([text])[0])
    lessons = read_records(data / "ideas" / "training.jsonl", LabelledLesson)
    evidence = [embed_lesson(lesson.document, encoder).evidence for lesson in lessons]
    extracts = list(map(partial(find_extracts, encoder=encoder), lessons, evidence))
    neighbours = [lessons[-1], *lessons[:-1]]

    def of_lessons(make: Callable[..., Iterator[Case]], *each: Sequence[object]) -> Iterator[Case]:
        for arguments in zip(lessons, neighbours, *each, strict=True):
            yield from make(*arguments, embed, chance)

    cases = [
        *_draw(partial(of_lessons, _facts, evidence), settings.facts, chance),
        *_draw(partial(of_lessons, _ideas, extracts), settings.ideas, chance),
        *_draw(partial(_student_sentences, data, settings, encoder, chance), settings.student_sentences, chance),
        *_draw(partial(_marked_answers, data, embed), settings.marked_answers, chance),
        *_draw(_own_answers, settings.own_answers, chance),
    ]
    return [example for case in chance.sample(cases, len(cases)) for example in case]


def _draw(make: Callable[[], Iterable[Case]], count: int, chance: random.Random) -> Iterator[Case]:
    while count > 0 and (cases := [case for case in make() if case]):
        chance.shuffle(cases)
        while count > 0 and cases:
            count -= len(cases[-1])
            yield cases.pop()


def find_extracts(lesson: LabelledLesson, evidence: Evidence, encoder: Encoder) -> list[str | None]:
    """For each written idea, the lesson's own sentence that the box might propose in its place."""
    cosines = encoder.embed([idea.text for idea in lesson.ideas]) @ evidence.vectors.T
    return [evidence.sentences[row.argmax()].text if row.max() >= SAME_IDEA else None for row in cosines]


def _facts(
    lesson: LabelledLesson, neighbour: LabelledLesson, evidence: Evidence, embed: Embed, chance: random.Random
) -> Iterator[Case]:
    """Sentences against the lesson. Where the evidence lacks a fact, the judge must not call it wrong."""

    def pair(text: str) -> Pair:
        room = WIDER_WORDS if chance.random() < WIDER_SHARE else EVIDENCE_WORDS
        return Pair(text, evidence.find(embed(text), find_words(text), room).sentences)

    for one in lesson.strong + lesson.weak:
        main = 1 if one.ideas else 0.3 * bool(one.false)
        true = Example(pair(one.text), SAYS if one.false else AGREES, main, empty=0)
        yield [true, Example(pair(one.false), CONTRADICTS, empty=0)] if one.false else [true]
    details = Passage.of(lesson.details).sentence_texts
    yield from ([Example(pair(text), AGREES, main=0, empty=0)] for text in chance.sample(details, min(len(details), 3)))
    yield [Example(pair(chance.choice(Passage.of(lesson.names).sentence_texts)), AGREES, main=0, empty=1)]
    yield [Example(pair(chance.choice(neighbour.strong).text), SILENT, empty=0)]
    text = chance.choice(lesson.strong).text
    found = evidence.find(embed(text), find_words(text))
    yield [Example(Pair(text, [sentence for sentence in found.sentences if sentence != found.nearest.text]), AGREES)]


def _ideas(
    lesson: LabelledLesson,
    neighbour: LabelledLesson,
    extracts: Sequence[str | None],
    embed: Embed,
    chance: random.Random,
) -> Iterator[Case]:
    """Main ideas against summaries that lack some or get them wrong, against trivia, and against another lesson's."""

    def against(sentences: Sequence[WrittenSentence], spoiled: Sequence[WrittenSentence], most: int) -> Iterator[Case]:
        by_text = {one.false if one.false and one in spoiled else one.text: one for one in sentences}
        summary = Evidence([Quotation(text, 0) for text in by_text], np.array([*map(embed, by_text)]))
        for index in chance.sample(range(len(lesson.ideas)), min(most, len(lesson.ideas))):
            idea = (extracts[index] if chance.random() < 0.4 else None) or lesson.ideas[index].text
            pair = idea_pair(idea, embed(idea), summary)
            about = (by_text[text] for text in pair.sentences if index in by_text[text].ideas)
            answers = {UNSAID if one in spoiled else SAYS for one in about} or {SILENT}
            if len(answers) == 1 and (summary.vectors @ embed(idea)).max() >= FAR:
                yield [Example(pair, answers.pop())]

    for summary in (lesson.strong, lesson.weak):
        kept = [one for one in summary if chance.random() < 0.9] or summary
        yield from against(kept, [one for one in kept if one.false and chance.random() < 0.2], 7)
    trivia = Passage.of(chance.choice((lesson.details, lesson.names))).sentence_texts
    for others in (trivia, [one.text for one in neighbour.strong]):
        yield from against([WrittenSentence(text, [], None) for text in others], [], 2)


def _student_sentences(data: Path, settings: JudgeSettings, encoder: Encoder, chance: random.Random) -> Iterator[Case]:
    """From good summaries among the development rows, so that the others can be reported on."""
    corpus = read_corpus(data)
    sources = {name: document for name, document in corpus.sources.items() if document.name != settings.unseen_source}
    for name, document in sources.items():
        lesson = embed_lesson(document, encoder)
        rows = (row for row in corpus.summaries if row.source == name and row.is_development)
        read = (_as_read(row.text, lesson, encoder) for row in rows if row.marks[0] > GOOD_CONTENT)
        sentences = [text for texts in read for text in texts if 4 < count_words(text) < 45]
        sentences = chance.sample(sentences, min(len(sentences), settings.student_sentences // len(sources) + 1))
        words = {word.form for word in find_words(document.text)}
        for text, vector in zip(sentences, encoder.embed(sentences), strict=True):
            found = lesson.evidence.find(vector, find_words(text))
            main = 0.7 if found.closeness > 0.5 else None
            case = [Example(Pair(text, found.sentences), AGREES, main, empty=0)]
            if found.closeness > 0.65 and (false := plant_error(text, words, chance)):
                case.append(Example(Pair(false, found.sentences), CONTRADICTS))
            yield case


def _as_read(text: str, lesson: Lesson, encoder: Encoder) -> list[str]:
    return lesson.speller.respell(Passage.of(text), encoder.common_words).as_prose().sentence_texts


def _marked_answers(data: Path, embed: Embed) -> Iterator[Case]:
    """Each is set against the nearest reference."""
    for question in read_marked_questions(data):
        for answer in question.answers:
            nearest, *others = question.references
            if others:
                nearest = max(question.references, key=lambda reference: embed(reference) @ embed(answer.text))
            yield [Example(Pair(nearest, [answer.text], question.question), _LABELS[answer.label])]


def _own_answers() -> Iterator[Case]:
    for question in read_own_questions():
        for text, code in question.answers:
            states = zip(question.ideas, code, strict=True)
            yield [Example(Pair(idea, [text], question.text), _LABELS[letter]) for idea, letter in states]
