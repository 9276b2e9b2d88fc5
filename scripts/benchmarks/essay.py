"""The essay analysis against its targets: key lemmas, sentence roles, loose paragraphs and speed."""

import argparse
import json
import re
import tracemalloc
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from threading import Event
from time import process_time, sleep
from timeit import Timer
from unittest.mock import patch

import networkx as nx
import numpy as np
import snowballstemmer  # type: ignore[import-untyped]
from numpy.typing import NDArray
from scipy import sparse

from appliance.classroom.sign_in import SignIn
from appliance.errors import PrecisError
from appliance.essay.analysis import analyse_essay
from appliance.essay.graph import Lemmas, own_words
from appliance.essay.keywords import runs
from appliance.essay.result import Ranking, Role
from appliance.essay.roles import find_roles
from appliance.kinds.essay.drafts import Brief, Draft, add_essay
from appliance.readers.documents.reading import parse_markdown, parse_typed
from appliance.store.database import Store
from appliance.text.document import Block, Document
from appliance.text.lemmas import find_words
from appliance.worker.loop import run_worker
from scripts.benchmarks.measuring import seconds, show, show_growth

LABELLED = Path(__file__).parents[2] / "tests/essay/labelled"
_stem = snowballstemmer.stemmer("porter").stemWord


def main(data: Path, *, timed: bool = True) -> None:
    papers = [json.loads(line) for line in (data / "papers/plos.jsonl").read_bytes().splitlines()]
    papers.sort(key=lambda paper: paper["id"])
    documents = [parse_markdown(paper["text"], paper["id"]) for paper in papers]
    # The default ranking was chosen on the papers at even places, so it is reported on the others.
    report_key_lemmas(documents[1::2], [paper["abstract"] for paper in papers[1::2]])
    for part in sorted(LABELLED.iterdir()):
        pairs = [pair for path in sorted(part.iterdir()) for pair in labelled_and_found(path)]
        right = sum(labelled is found for labelled, found in pairs)
        essays = f"{len(list(part.iterdir()))} model-labelled essays, {part.name}"
        show(f"Roles, {essays}: {right} of {len(pairs)}", 100 * right / len(pairs), "%", least=95)
    report_loose_paragraphs(data / "textbooks/macroeconomics.jsonl")
    if timed:
        report_speed(documents)


def report_key_lemmas(documents: Sequence[Document], abstracts: Sequence[str]) -> None:
    stems = [{_stem(form) for word in find_words(text) for form in (word.form, word.lemma)} for text in abstracts]

    def shares(choose: Callable[[Document], list[str]], top: int | None = 10) -> Iterator[float]:
        for document, found in zip(documents, stems, strict=True):
            yield mean([_stem(lemma) in found for lemma in choose(document)[:top]] or [0])

    def keys(ranking: Ranking, document: Document) -> list[str]:
        return [term.lemma for term in analyse_essay(document, ranking=ranking).key_lemmas]

    print(f"Top ten key lemmas in the abstract, mean of {len(documents)} held-out papers")
    show("  focus, the default", 100 * mean(shares(partial(keys, Ranking.FOCUS))), "%", least=85)
    for ranking in (Ranking.PAGERANK, Ranking.FREQUENCY, Ranking.BETWEENNESS):
        show(f"  {ranking.value}", 100 * mean(shares(partial(keys, ranking))), "%")
    show("  RAKE", 100 * mean(shares(rake)), "%")
    published = median(shares(partial(keys, Ranking.PUBLISHED), None))
    show("  the published rule: median, of all its lemmas (published: 57–59)", 100 * published, "%")


def rake(document: Document) -> list[str]:
    """Lemmas by RAKE's degree, which suits single words better than its degree over frequency."""
    text, degrees = document.text, Counter[str]()
    for sentence in own_words(text, find_roles(document)):
        for run in runs(text, sentence):
            degrees.update({word.lemma: len(run) for word in run})
    return [lemma for lemma, _ in degrees.most_common()]


def read_labelled(path: Path) -> tuple[str, list[tuple[Role, str]]]:
    """Each line is `[role] text`, and starts a paragraph unless it is `[+role] text`."""
    lines = re.findall(r"^\[(\+?)(\w+)\] (.*)$", path.read_text(encoding="utf-8"), re.MULTILINE)
    text = "".join((" " if joined else "\n\n") + line for joined, _, line in lines)
    return text.strip(), [(Role[role.upper()], line.lstrip("# ")) for _, role, line in lines]


def labelled_and_found(path: Path, document: Document | None = None) -> Iterator[tuple[Role, Role]]:
    source, labels = read_labelled(path)
    document = document or (parse_markdown if path.suffix == ".md" else parse_typed)(source, path.name)
    document = document.as_written
    text, ends, cursor = document.text, [], 0
    for role, line in labels:
        tail = re.sub(r"^(\d+\.|-) ", "", line)  # a list's marker is not kept
        cursor = text.index(tail, cursor) + len(tail)
        ends.append((cursor, role))
    for sentence in find_roles(document):
        yield next(role for end, role in ends if sentence.start < end), sentence.role


def report_loose_paragraphs(book: Path) -> None:
    """Five paragraphs of each section, as they stand and with a sixth from half the book away."""
    documents = (parse_markdown(json.loads(line)["text"], "section") for line in book.read_bytes().splitlines())
    sections = [[Block(text) for text in each.paragraphs if len(text.split()) > 40][:5] for each in documents]
    sections = [blocks for blocks in sections if len(blocks) == 5]

    def loose(blocks: list[Block]) -> tuple[int, ...]:
        return analyse_essay(Document("section", tuple(blocks))).loose_paragraphs

    strays = [sections[index - len(sections) // 2][0] for index in range(len(sections))]
    found = mean(4 in loose([*own[:3], stray, *own[3:]]) for own, stray in zip(sections, strays, strict=True))
    show(f"Planted paragraphs called loose, {len(sections)} sections", 100 * found, "%")
    show("The sections' own paragraphs called loose", 100 * mean(len(loose(own)) / 5 for own in sections), "%")


def report_speed(documents: Sequence[Document]) -> None:
    essays = [_first_words([document], 3_000) for document in documents if len(document.text.split()) > 3_000]
    analyse_essay(essays.pop())  # loads the dictionary
    # Each essay is timed the first time that it is seen, before its words' lemmas are remembered.
    usual = median(seconds(partial(analyse_essay, essay)) for essay in essays[:9]), _megabytes(essays[0])
    show("3,000 words", 1000 * usual[0], "ms", most=150)
    show("  peak memory of the analysis itself", usual[1], "MB")
    asked = partial(analyse_essay, question="Explain the results, and the cost to wildlife.", lesson=essays[-1])
    asked(essays[-2])  # loads the encoder
    show("  with a question and a lesson", 1000 * median(seconds(partial(asked, each)) for each in essays[:5]), "ms")
    report_hand_in(essays[9:18])
    long = _first_words(documents[::-1], 30_000)
    large = seconds(partial(analyse_essay, long)), _megabytes(long)
    show("30,000 words", large[0], "s", most=3)
    show("  peak memory of the analysis itself", large[1], "MB")
    show_growth(usual, large)
    show("Refusing 60,000 words", 1000 * seconds(partial(_refuse, _first_words(documents, 60_000))), "ms")
    for ranking in (Ranking.FOCUS, Ranking.PUBLISHED):
        report_speed_up(essays[:5], ranking)


def report_speed_up(essays: Sequence[Document], ranking: Ranking) -> None:
    """Both sides share all but the centralities, and are timed alike: warm, in CPU time, as the best of three."""

    def cost() -> float:
        timers = (Timer(partial(analyse_essay, essay, ranking=ranking), timer=process_time) for essay in essays)
        return median(min(timer.repeat(3, 1)) for timer in timers)

    ours = cost()
    with (
        patch("appliance.essay.ranking.pagerank", nx.pagerank),
        patch("appliance.essay.ranking.betweenness", nx.betweenness_centrality),
        patch("appliance.essay.textrank.textrank", networkx_textrank),
    ):
        theirs = cost()
    show(f"3,000 words ranked by {ranking.value}, CPU time", 1000 * ours, "ms", most=150)
    show("  the same on networkx alone", 1000 * theirs, "ms")
    show("  speed-up", theirs / ours, "times", least=10)


def report_hand_in(essays: Sequence[Document]) -> None:
    """From a student's desk, through the store and a running worker, to the analysis back at the desk."""
    with TemporaryDirectory() as home, ThreadPoolExecutor() as pool:
        store, finished = Store(Path(home)), Event()
        teacher, _ = SignIn(store).set_up("Teacher", "a benchmark's password")
        [slip] = teacher.roster.issue_pins([teacher.roster.add("Student", ["Class"])])
        desk = SignIn(store).sign_in("Student", slip.pin)
        lesson_id = add_essay(teacher.library, "", Brief("What did the study find, and how?"))
        teacher.library.assign([lesson_id], [teacher.classes.require("Class")])

        def hand_in(essay: Document) -> None:
            desk.submit(lesson_id, essay.text)
            while store.value("SELECT count(*) FROM queue"):
                sleep(0.02)  # as often as a seat looks
            assert Draft.of(desk.attempts(lesson_id)[-1])

        pool.submit(run_worker, store, until=finished.is_set)
        try:
            times = [seconds(partial(hand_in, essay)) for essay in essays]
        finally:
            finished.set()
    show("Hand-in to feedback through the store, 3,000 words", 1000 * median(times[1:]), "ms")


def _megabytes(essay: Document) -> float:
    """What it allocates. The `commands` benchmark has the whole process, which here holds every paper."""
    tracemalloc.start()
    analyse_essay(essay)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def _refuse(essay: Document) -> None:
    with suppress(PrecisError):
        analyse_essay(essay)
        raise AssertionError("an essay past the limit was analysed")


def _first_words(documents: Sequence[Document], count: int) -> Document:
    """Paragraphs only, so that every word counts as the writer's own."""
    blocks = []
    for paragraph in (paragraph for document in documents for paragraph in document.paragraphs):
        if words := paragraph.split()[:count]:
            blocks.append(Block(" ".join(words)))
            count -= len(words)
    return Document("essay", tuple(blocks))


def networkx_textrank(lemmas: Lemmas) -> NDArray[np.float64]:
    """The cosines come from one sparse product, so that networkx is not charged for slow loops."""
    numbers = {lemma: number for number, lemma in enumerate(dict.fromkeys(chain(*lemmas)))}
    rows, columns = zip(*((row, numbers[lemma]) for row, used in enumerate(lemmas) for lemma in used), strict=True)
    counts = sparse.csr_array((np.ones(len(rows)), (rows, columns)))
    vectors = sparse.diags_array((counts * counts).sum(axis=1) ** -0.5) @ counts
    graph = nx.from_scipy_sparse_array(sparse.triu(vectors @ vectors.T, 1))
    return np.array(list(nx.pagerank(graph).values()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds papers/ and textbooks/")
    parser.add_argument("--accuracy-only", action="store_true", help="time nothing")
    arguments = parser.parse_args()
    main(arguments.data, timed=not arguments.accuracy_only)
