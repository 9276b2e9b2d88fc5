"""Each command from a cold start, at a usual size and at ten times that. Backups and exports are in `transfer`."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from appliance.kinds.sample import SAMPLES
from appliance.readers.tables.reading import read_table
from exporter.data.corpus import Section, read_textbook
from scripts.benchmarks.inputs import write_book, write_class_list, write_table
from scripts.benchmarks.measuring import run_precis, show

Arguments = Sequence[str | Path]


def main(data: Path) -> None:
    book = read_textbook(data, "macroeconomics")
    answers = [
        (row.cells["text"], row.cells["level"]) for row in read_table(data / "answers/set1.csv", ["text", "level"])
    ]
    show("precis --help", min(run_precis("--help")[0] for _ in range(3)), "s", most=0.2)
    figures: dict[str, list[tuple[float, float]]] = {}
    for scale in (1, 10):
        with TemporaryDirectory() as folder:
            os.environ["PRECIS_HOME"] = folder
            for name, arguments in _commands(Path(folder), book, answers, scale).items():
                figures.setdefault(name, []).append(run_precis(*arguments))
    for name, ((usual, memory), (large, large_memory)) in figures.items():
        show(name, usual, "s", most=1 if "one summary" in name else None)
        show("  peak memory", memory, "MB")
        show(f"  ten times the input: {large:.2f} s", large / usual, "times", most=15)
        show(f"  and {large_memory:.0f} MB", large_memory / memory, "times", most=10)


def _commands(folder: Path, book: list[Section], answers: list[tuple[str, str]], scale: int) -> dict[str, Arguments]:
    def text(name: str, words: int) -> Path:
        (folder / name).write_text(" ".join(all_words[:words]), encoding="utf-8")
        return folder / name

    def table(name: str, header: str, rows: Iterable[Sequence[str]], count: int) -> Path:
        return write_table(folder / name, header, rows, count)

    all_words = "\n\n".join(paragraph for section in book for paragraph in section.document.paragraphs).split(" ")
    summaries = [[" ".join(section.summary.split()[:100])] for section in book]
    lesson, usual_lesson = text("lesson.txt", 750 * scale), text("usual.txt", 750)
    marked, model = table("marked.csv", "text level", answers, 50 * scale), folder / "model"
    written = ((book[n % 2].document.text[:5000], *summaries[n], f"Writer {n % 3}", "economics") for n in range(90))
    class_list = write_class_list(folder / "list.csv", 300 * scale)
    pond = ([row.cells["text"]] for row in read_table(SAMPLES / "pond-answers.csv", ["text"]))
    return {
        "score --scores-only: one summary, a 750-word lesson": (
            "score",
            lesson,
            table("one.csv", "text", summaries, 1),
            "--scores-only",
        ),
        "score: 3 summaries": ("score", usual_lesson, table("many.csv", "text", summaries, 3 * scale), "--json"),
        "ideas: 750 words": ("ideas", lesson),
        "keyphrases: 1,500 words": ("keyphrases", text("section.txt", 1500 * scale)),
        "essay: 3,000 words": ("essay", text("essay.txt", 3000 * scale)),
        "proofread: 50 answers": ("proofread", marked),
        "levels check: 6 answers": ("levels", "check", SAMPLES / "pond.md", table("pond.csv", "text", pond, 6 * scale)),
        "levels train: 50 marks": ("levels", "train", marked, "--out", model),
        "levels predict: 50 answers": ("levels", "predict", model, marked),
        "compare: 6 summaries": ("compare", table("written.csv", "source summary writer subject", written, 6 * scale)),
        "roster import: 300 students": ("roster", "import", class_list, "--yes"),
        "lesson add: 2 sections": ("lesson", "add", write_book(folder / "book.md", book[: 2 * scale])),
        "worker --once: reading those sections": ("worker", "--once"),
    }
