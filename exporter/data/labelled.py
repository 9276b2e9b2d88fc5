"""Lessons with their main ideas and summaries, and questions with their answers: what the judge learns from."""

from functools import cached_property
from pathlib import Path
from typing import TypeVar

import msgspec
import tomli

from appliance.errors import PrecisError
from appliance.readers.documents.reading import parse_markdown
from appliance.text.document import Document

OWN_QUESTIONS = Path(__file__).parents[1] / "judge" / "questions"
Record = TypeVar("Record")


class WrittenIdea(msgspec.Struct):
    text: str
    paragraphs: list[int]


class WrittenSentence(msgspec.Struct):
    text: str
    ideas: list[int]  # that it says, from 0
    false: str | None  # a version that the lesson contradicts


class LabelledLesson(msgspec.Struct, dict=True):
    id: str
    text: str
    ideas: list[WrittenIdea]
    strong: list[WrittenSentence]
    weak: list[WrittenSentence]
    details: str  # true but trivial
    names: str  # key words, with nothing said

    @cached_property
    def document(self) -> Document:
        return parse_markdown(self.text, self.id)


class MarkedAnswer(msgspec.Struct):
    text: str
    label: str  # correct, contradictory or incorrect


class MarkedQuestion(msgspec.Struct):
    corpus: str
    question: str
    references: list[str]
    answers: list[MarkedAnswer]


class OwnQuestion(msgspec.Struct):
    text: str
    ideas: list[str]
    answers: list[tuple[str, str]]  # each with a letter for each idea: S said, C contradicted, - missing


def read_records(path: Path, record: type[Record]) -> list[Record]:
    try:
        return msgspec.json.Decoder(record).decode_lines(path.read_bytes())
    except (OSError, msgspec.DecodeError) as error:
        raise PrecisError(f"{path} cannot be read: {error}. See docs/exporter.md.") from error


def read_own_questions(*, development: bool = False) -> list[OwnQuestion]:
    paths = (path for path in sorted(OWN_QUESTIONS.glob("*.toml")) if (path.stem == "development") == development)
    files = (tomli.loads(path.read_text(encoding="utf-8")) for path in paths)
    return [question for file in files for question in msgspec.convert(file["question"], list[OwnQuestion])]


def read_marked_questions(data: Path, *, development: bool = False) -> list[MarkedQuestion]:
    """Every tenth of SemEval's training questions is kept for choosing limits."""
    questions = read_records(data / "short-answers" / "training.jsonl", MarkedQuestion)
    return [question for place, question in enumerate(questions, 1) if (place % 10 == 0) == development]
