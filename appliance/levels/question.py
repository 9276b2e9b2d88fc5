"""A question with its levels and its rubric's ideas, as a teacher types them. Light enough for a seat."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from appliance.errors import PrecisError
from appliance.text.document import Document
from appliance.text.words import WORD

MAX_LEVELS = 21
MAX_IDEAS = 20
MAX_EXAMPLES = 5  # of one idea
MAX_LINE = 600  # characters
MAX_QUESTION = 20_000  # characters

_WHOLE_NUMBER = re.compile(r"([-+]?\d{1,4})(?:[.,]0+)?")  # a spreadsheet may write 2 as 2.0
_LEVEL_LINE = re.compile(r"(?:level\s*)?([-−]?\d+(?:[.,]\d+)?)\s*[:.)=–-]?\s*(.*)", re.IGNORECASE)
_HINT_END = re.compile(r"(?<!\d):|:(?!\d)")  # not the colon of 3:1
_LIST_NAME = re.compile(r"[#*_ ]*(?:the )?(?:key |main )?(levels|ideas)[*_: ]*", re.IGNORECASE)
_NEW_LINE = re.compile(r"\n(?=[A-Z\d])")  # not the rest of a wrapped one


@dataclass(frozen=True)
class Level:
    level: int
    description: str


@dataclass(frozen=True)
class Idea:
    name: str  # a hint for students, which points without telling; or else the first example
    examples: tuple[str, ...]  # any one of them is the idea

    @property
    def is_plain(self) -> bool:
        """A statement with no hint, so that its name would give it away."""
        return self.name == self.examples[0]


DEFAULT_LEVELS = (
    Level(0, "Not there yet: none of the main ideas so far."),
    Level(1, "Beginning: you have made a start."),
    Level(2, "Developing: some of the main ideas."),
    Level(3, "Secure: most of the main ideas."),
    Level(4, "Expert: a full answer."),
)


@dataclass(frozen=True)
class Question:
    text: str = ""
    levels: tuple[Level, ...] = ()  # lowest first; none if the marks are to say which there are
    ideas: tuple[Idea, ...] = ()
    needs: tuple[int, ...] = ()  # how many ideas each level needs; none for the usual rule

    @property
    def scale(self) -> list[int]:
        return [level.level for level in self.levels]

    @property
    def wording(self) -> str:
        """All that the teacher wrote about the science, which is taken to be spelt right."""
        return " ".join([self.text, *(example for idea in self.ideas for example in idea.examples)])

    def describe(self, level: int) -> str:
        return next((one.description for one in self.levels if one.level == level), "")


def is_name(example: str) -> bool:
    """Such as `Nairobi` or `carbon dioxide`."""
    return len(example.split()) <= 2


def whole_number(typed: str) -> int | None:
    match = _WHOLE_NUMBER.fullmatch(typed.strip().replace("−", "-"))
    return int(match[1]) if match else None


def parse_levels(lines: Iterable[str]) -> tuple[Level, ...]:
    """Each line is like `2: Names the process`."""
    levels: dict[int, Level] = {}
    for line in _filled(lines):
        match = _LEVEL_LINE.fullmatch(line)
        if not match or (level := whole_number(match[1])) is None or not match[2]:
            raise PrecisError(f"“{line[:40]}” is not a level. Write a whole number and its words, as in “2: Secure”.")
        if level in levels:
            raise PrecisError(f"Level {level} is described twice. Keep one line for each level.")
        levels[level] = Level(level, match[2])
    if not 2 <= len(levels) <= MAX_LEVELS:
        raise PrecisError(f"A question needs 2 to {MAX_LEVELS} levels, not {len(levels)}. Write one a line.")
    return tuple(levels[level] for level in sorted(levels))


def parse_ideas(lines: Iterable[str]) -> tuple[Idea, ...]:
    """Each line is like `Where the water goes: it evaporates; it turns into vapour`, or is only its statements."""
    ideas: dict[str, Idea] = {}
    for line in _filled(lines):
        *hint, rest = _HINT_END.split(line, maxsplit=1)
        examples = tuple(example.strip() for example in rest.split(";") if WORD.search(example))
        if not 1 <= len(examples) <= MAX_EXAMPLES:
            raise PrecisError(
                f"The idea “{line[:40]}” needs 1 to {MAX_EXAMPLES} statements, as in “The water evaporates”, "
                "or, with a hint, “Where the water goes: it evaporates; it turns into vapour”."
            )
        if (name := "".join(hint).strip() or examples[0]) in ideas:
            raise PrecisError(f"The idea “{name}” is listed twice. Put its examples on one line.")
        ideas[name] = Idea(name, examples)
    if len(ideas) > MAX_IDEAS:
        raise PrecisError(f"That is {len(ideas)} ideas. Keep the main {MAX_IDEAS}.")
    return tuple(ideas.values())


def level_lines(levels: Iterable[Level]) -> str:
    return "\n".join(f"{level.level}: {level.description}" for level in levels)


def idea_lines(ideas: Iterable[Idea]) -> str:
    return "\n".join(("" if idea.is_plain else f"{idea.name}: ") + "; ".join(idea.examples) for idea in ideas)


def question_in(document: Document) -> Question:
    """What stands under the lines `Levels` and `Ideas` is those. The rest is the question, or else the title is."""
    parts: dict[str, list[str]] = {"": [], "levels": [], "ideas": []}
    part, is_plain = parts[""], document.name.lower().endswith(".txt")
    for block in document.as_written.blocks:
        is_item = is_plain and part is not parts[""] and not is_name(block.text)  # however like a heading it looks
        if named := _LIST_NAME.fullmatch(block.text):
            part = parts[named[1].lower()]
        elif block.heading_level and not is_item:
            part = parts[""]
        else:
            part.append(block.text)
    try:
        if len(text := "\n\n".join(parts[""] or _titles(document)[:1])) > MAX_QUESTION:
            raise PrecisError(f"The question has {len(text):,} characters. Shorten it to {MAX_QUESTION:,}.")
        return Question(text, parse_levels(parts["levels"]) if parts["levels"] else (), parse_ideas(parts["ideas"]))
    except PrecisError as error:
        raise PrecisError(f"{document.name}: {error}") from error


def read_question(path: str | Path) -> Question:
    return question_in(read_question_file(Path(path)))


def read_question_file(path: Path) -> Document:
    """Markdown would join ideas or levels that are typed one to a line with no bullets."""
    from appliance.readers.documents.reading import parse_markdown, read_document  # a student's seat does without
    from appliance.readers.files import decode

    document = read_document(path)
    if path.suffix.lower() != ".md":
        return document
    lines = decode(path.read_bytes()).splitlines()
    start = next((number for number, line in enumerate(lines) if _LIST_NAME.fullmatch(line)), len(lines))
    return parse_markdown("\n".join([*lines[:start], _NEW_LINE.sub("\n\n", "\n".join(lines[start:]))]), path.name)


def title_in(document: Document) -> str:
    return next(iter(_titles(document)), document.name.rpartition(".")[0])


def _titles(document: Document) -> list[str]:
    return [*takewhile(lambda heading: not _LIST_NAME.fullmatch(heading), document.as_written.headings)]


def _filled(lines: Iterable[str]) -> Iterable[str]:
    for line in (" ".join(line.split()) for line in lines):
        if len(line) > MAX_LINE:
            raise PrecisError(f"The line “{line[:40]}...” has {len(line):,} characters. Shorten it to {MAX_LINE}.")
        if line:
            yield line
