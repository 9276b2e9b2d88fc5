"""Proofreading notes against four people's corrections of learners' sentences, and on authors' own prose."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher
from pathlib import Path

from appliance.proofreading.proofreader import proofread
from appliance.text.words import count_words
from scripts.benchmarks.measuring import show

Span = tuple[int, int]
_CLINGS = re.compile(r"[.,;:!?)%]+|n't|'\w*")


def main(data: Path) -> None:
    # The rules were chosen on the first, third, fifth... sentences and on Concepts of Biology.
    held_out = read_lines(data / "learners" / "sentences.jsonl")[1::2]
    _show_accuracy("Précis", held_out, lambda text: [(note.start, note.end) for note in proofread(text)], (95, 50))

    sections = [row for row in read_lines(data / "textbooks" / "macroeconomics.jsonl") if row["summary"]]
    words = sum(count_words(row["summary"]) for row in sections)
    for name, has_lesson in (("with", True), ("without", False)):
        notes = sum(len(proofread(row["summary"], lesson=row["text"] * has_lesson)) for row in sections)
        show(f"Notes in 100 words of authors' summaries, {name} the lesson", 100 * notes / words)

    import harper

    linter = harper.Linter()

    def by_harper(text: str) -> list[Span]:
        return [(lint.span.start, lint.span.end) for lint in linter.lint(text, language="plaintext")]

    _show_accuracy("Harper alone", held_out, by_harper, (None, None))
    show(
        "  notes in 100 words of authors' summaries",
        100 * sum(len(by_harper(row["summary"])) for row in sections) / words,
    )


def read_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def join(tokens: Sequence[str]) -> tuple[str, list[Span]]:
    """The sentence as it was typed, and where each token stands in it."""
    text, spans = "", []
    for token in tokens:
        text += " " * bool(text and not text.endswith("(") and not _CLINGS.fullmatch(token))
        spans.append((len(text), len(text) + len(token)))
        text += token
    return text, spans


def changed(tokens: Sequence[str], corrected: Sequence[str]) -> set[int]:
    """Replaced or deleted. A word beside which something was put in does not count."""
    edits = SequenceMatcher(None, tokens, corrected, autojunk=False).get_opcodes()
    return {position for edit, start, end, _, _ in edits if edit != "equal" for position in range(start, end)}


def _show_accuracy(name: str, rows: Iterable[dict], find: Callable[[str], list[Span]], targets: tuple) -> None:
    right, noted = [], []
    for row in rows:
        text, spans = join(row["tokens"])
        changes = [changed(row["tokens"], corrected) for corrected in row["corrections"]]
        notes = [
            {at for at, span in enumerate(spans) if span[0] < end and start < span[1]} for start, end in find(text)
        ]
        right += [any(note & change for change in changes) for note in notes]
        noted += [any(position in note for note in notes) for position in set.intersection(*changes)]
    for measure, hits, least in zip(
        ("notes on a word that a corrector changed", "words that all four changed with a note"),
        (right, noted),
        targets,
        strict=True,
    ):
        show(f"{name}: {measure}, of {len(hits)}", 100 * sum(hits) / len(hits), "%", least=least)
