"""The Python calls behind the newer features, warm, at a usual size and at ten times that."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from appliance.classroom.lessons.book import cut_book
from appliance.classroom.people.roster_file import read_class_list
from appliance.classroom.people.roster_import import apply_import, plan_import
from appliance.kinds.sample import SAMPLES
from appliance.levels.checking import Checker
from appliance.levels.question import question_in
from appliance.proofreading.proofreader import proofread
from appliance.readers.documents.reading import parse_markdown, read_document
from appliance.readers.tables.reading import read_table
from appliance.store.database import Store
from appliance.summary.scorer import Scorer
from exporter.data.corpus import read_textbook
from scripts.benchmarks.inputs import write_book, write_class_list
from scripts.benchmarks.measuring import seconds, show
from scripts.benchmarks.proofreading import join, read_lines

Work = Callable[[], object]


def main(data: Path) -> None:
    sections, scorer = read_textbook(data, "macroeconomics"), Scorer()
    sentences = (join(row["tokens"])[0] for row in read_lines(data / "learners" / "sentences.jsonl")[1::2])
    words = cycle(" ".join(sentences).split())
    answers = cycle([row.cells["text"] for row in read_table(SAMPLES / "pond-answers.csv", ["text"])][10:])
    checker = Checker(question_in(read_document(SAMPLES / "pond.md")))
    unread = iter("\n\n".join(text for section in sections for text in section.document.paragraphs).split(" "))

    def proofreading(scale: int) -> Work:
        return partial(proofread, " ".join(islice(words, 200 * scale)))

    def checking(scale: int) -> Work:
        return lambda: [*map(checker.check, islice(answers, scale))]

    def main_ideas(scale: int) -> Work:
        return partial(scorer.prepare, parse_markdown(" ".join(islice(unread, 600 * scale)), "lesson"))

    def cutting(scale: int) -> Work:
        path = write_book(folder / "book.md", sections[: 9 * scale])
        return lambda: cut_book(read_document(path))

    def class_list(scale: int) -> Work:
        """Most often a list comes again, to a box that has its students."""
        path, store = write_class_list(folder / "list.csv", 300 * scale), Store(folder / f"box-{scale}")
        with closing(store):
            apply_import(store, plan_import(store, read_class_list(path)))
        return lambda: plan_import(store, read_class_list(path))

    with TemporaryDirectory() as name:
        folder = Path(name)
        for measure, make, repeats, target in (
            ("Proofreading 200 words of learners' writing", proofreading, 9, 30),
            ("Checking one answer against four ideas", checking, 9, 60),
            ("Reading a 600-word lesson, with its main ideas", main_ideas, 3, None),
            ("Reading and cutting a book of 9 sections", cutting, 3, None),
            ("Previewing a list of 300 students again", class_list, 3, None),
        ):
            usual = median(seconds(make(1)) for _ in range(repeats))  # which leaves out the first, with its loading
            show(measure, 1000 * usual, "ms", most=target)
            large = seconds(make(10))
            show(f"  ten times the input: {1000 * large:.0f} ms", large / usual, "times", most=15)
