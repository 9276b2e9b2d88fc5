"""How long an essay takes to analyse, by itself and through the store."""

import tracemalloc
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event
from time import process_time, sleep
from timeit import Timer
from unittest.mock import patch

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from appliance.classroom.sign_in import SignIn
from appliance.errors import PrecisError
from appliance.essay.analysis import analyse_essay
from appliance.essay.graph import Lemmas
from appliance.essay.result import Ranking
from appliance.kinds.essay.drafts import Brief, Draft, add_essay
from appliance.store.database import Store
from appliance.text.document import Block, Document
from appliance.worker.loop import run_worker
from scripts.benchmarks.essay import read_papers
from scripts.benchmarks.measuring import seconds, show, show_growth


def main(data: Path) -> None:
    documents, _ = read_papers(data)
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
        report_speed_up(essays[:3], ranking)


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
