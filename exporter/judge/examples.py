"""What the judge is asked in training, in cases whose statements share their texts."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from appliance.inference.encoder import Encoder
from appliance.inference.judge import join_sentences
from appliance.summary.evidence import Evidence
from appliance.summary.lesson import Lesson, embed_lesson
from appliance.text.lemmas import find_words
from appliance.text.passage import Passage
from appliance.text.words import count_words
from exporter.data.corpus import read_corpus
from exporter.data.labelled import (
    LabelledLesson,
    MarkedQuestion,
    WrittenSentence,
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
SENTENCES_A_LESSON = 7  # in each epoch


@dataclass(frozen=True)
class Example:
    statement: str
    texts: Sequence[str]
    allowed: Allowed
    question: str = ""
    joined: bool = False  # read together with its text, as a sentence is checked
    main: float | None = None  # whether the statement is a main point of the text
    empty: float | None = None  # whether it only names things


Case = list[Example]


def make_epochs(data: Path, settings: JudgeSettings, encoder: Encoder) -> list[list[Case]]:
    chance = random.Random(settings.seed)
    epochs: list[list[Case]] = [[] for _ in range(settings.epochs)]
    lessons = read_records(data / "ideas" / "training.jsonl", LabelledLesson)
    for place, lesson in enumerate(lessons):
        evidence = embed_lesson(lesson.document, encoder).evidence
        extracts = find_extracts(lesson, evidence, encoder)
        for cases in epochs:
            cases += _facts(lesson, lessons[place - 1], evidence, encoder, chance)
            cases.append(list(_ideas(lesson, extracts, chance)))
    for cases in epochs:
        cases += _student_sentences(data, settings, encoder, chance)
        cases += _marked_answers(data, settings.marked_answers, encoder, chance)
        cases += _own_answers()
        chance.shuffle(cases)
    return epochs


def find_extracts(lesson: LabelledLesson, evidence: Evidence, encoder: Encoder) -> list[str | None]:
    """For each written idea, the lesson's own sentence that the box might propose in its place."""
    cosines = encoder.embed([idea.text for idea in lesson.ideas]) @ evidence.vectors.T
    return [evidence.sentences[row.argmax()].text if row.max() >= SAME_IDEA else None for row in cosines]


def _facts(
    lesson: LabelledLesson, neighbour: LabelledLesson, evidence: Evidence, encoder: Encoder, chance: random.Random
) -> Iterator[Case]:
    """Sentences against the lesson. Where the evidence lacks a fact, the judge must not call it wrong."""

    def example(text: str, allowed: Allowed, main: float | None = None, empty: float = 0) -> Example:
        found = evidence.find(encoder.embed([text])[0], find_words(text))
        return Example(text, found.sentences, allowed, joined=True, main=main, empty=empty)

    written = lesson.strong + lesson.weak
    for one in chance.sample(written, min(len(written), SENTENCES_A_LESSON)):
        true = example(one.text, SAYS if one.false else AGREES, 1 if one.ideas else 0.3 * bool(one.false))
        yield [true, example(one.false, CONTRADICTS)] if one.false else [true]
    details = Passage.of(lesson.details).sentence_texts
    yield from ([example(text, AGREES, main=0)] for text in chance.sample(details, min(len(details), 2)))
    yield [example(chance.choice(Passage.of(lesson.names).sentence_texts), AGREES, main=0, empty=1)]
    if chance.random() < 0.4:
        yield [example(chance.choice(neighbour.strong).text, AGREES)]
    else:
        text = chance.choice(lesson.strong).text
        found = evidence.find(encoder.embed([text])[0], find_words(text))
        lesser = [sentence for sentence in found.sentences if sentence != found.nearest.text]
        yield [Example(text, lesser, AGREES, joined=True)]


def _ideas(lesson: LabelledLesson, extracts: Sequence[str | None], chance: random.Random) -> Iterator[Example]:
    """Main ideas against summaries that lack some or get them wrong, and against trivia or key words alone."""

    def against(sentences: Sequence[str], said: set[int], wrong: set[int], count: int) -> Iterator[Example]:
        texts = list(join_sentences(sentences))
        for index in chance.sample(range(len(lesson.ideas)), min(count, len(lesson.ideas))):
            idea = (extracts[index] if chance.random() < 0.4 else None) or lesson.ideas[index].text
            if index not in said & wrong:
                yield Example(idea, texts, SAYS if index in said else UNSAID if index in wrong else SILENT)

    def ideas_of(sentences: Sequence[WrittenSentence]) -> set[int]:
        return {index for sentence in sentences for index in sentence.ideas}

    for summary in (lesson.strong, lesson.weak):
        kept = [one for one in summary if chance.random() < 0.85] or summary
        spoiled = [one for one in kept if one.false and chance.random() < 0.15]
        sentences = [one.false or "" if one in spoiled else one.text for one in kept]
        yield from against(sentences, ideas_of([one for one in kept if one not in spoiled]), ideas_of(spoiled), 7)
    yield from against(Passage.of(chance.choice((lesson.details, lesson.names))).sentence_texts, set(), set(), 3)


def _student_sentences(data: Path, settings: JudgeSettings, encoder: Encoder, chance: random.Random) -> Iterator[Case]:
    """From good summaries among the development rows, so that the others can be reported on."""
    corpus = read_corpus(data)
    sources = {name: document for name, document in corpus.sources.items() if document.name != settings.unseen_source}
    for name, document in sources.items():
        lesson = embed_lesson(document, encoder)
        rows = (row for row in corpus.summaries if row.source == name and row.is_development)
        read = (_as_read(row.text, lesson, encoder) for row in rows if row.marks[0] > GOOD_CONTENT)
        sentences = [text for texts in read for text in texts if 4 < count_words(text) < 45]
        sentences = chance.sample(sentences, min(len(sentences), settings.student_sentences // len(sources)))
        words = {word.form for word in find_words(document.text)}
        for text, vector in zip(sentences, encoder.embed(sentences), strict=True):
            found = lesson.evidence.find(vector, find_words(text))
            main = 0.7 if found.closeness > 0.5 else None
            case = [Example(text, found.sentences, AGREES, joined=True, main=main, empty=0)]
            if found.closeness > 0.65 and (false := plant_error(text, words, chance)):
                case.append(Example(false, found.sentences, CONTRADICTS, joined=True))
            yield case


def _as_read(text: str, lesson: Lesson, encoder: Encoder) -> list[str]:
    return lesson.speller.respell(Passage.of(text), encoder.common_words).as_prose().sentence_texts


def _marked_answers(data: Path, count: int, encoder: Encoder, chance: random.Random) -> Iterator[Case]:
    """As many of each question, the rare contradictions first. Each is set against the nearest reference."""
    questions = read_records(data / "short-answers" / "training.jsonl", MarkedQuestion)
    for question in questions:
        answers = sorted(question.answers, key=lambda one: chance.random() / (1 + (one.label == "contradictory")))
        answers = answers[: -(-count // len(questions))]
        nearest = np.zeros(len(answers), dtype=int)
        if question.references[1:]:
            nearest = (encoder.embed([one.text for one in answers]) @ encoder.embed(question.references).T).argmax(1)
        for answer, index in zip(answers, nearest, strict=True):
            yield [Example(question.references[index], [answer.text], _LABELS[answer.label], question.question)]


def _own_answers() -> Iterator[Case]:
    for question in read_own_questions():
        for text, code in question.answers:
            states = zip(question.ideas, code, strict=True)
            yield [Example(idea, [text], _LABELS[letter], question.text) for idea, letter in states]
