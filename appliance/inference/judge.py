"""The judge: whether a text says a statement, contradicts it, or is silent."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache, partial
from math import log
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from appliance.errors import PrecisError
from appliance.inference.judge_inputs import (
    JudgeTokenizer,
    Layout,
    Pair,
    count_tokens,
    join_memories,
    join_states,
    memorise_piece,
    read_piece,
)
from appliance.inference.manifest import TOKENIZER, joint_id, read_checked
from appliance.inference.pack import MODELS
from appliance.inference.session import Array, open_network, usable_threads

JUDGE_FOLDER, READER, COMPARER, SCREEN = "judge", "reader.onnx", "comparer.onnx", "screen.onnx"
FILES = (TOKENIZER, READER, COMPARER)  # that every judge has
REMEMBERED_PIECES = 1000  # about 20 MB: the lessons in use, and a class's summaries of them
MEMORISED_PIECES = 160  # about 55 MB: the sentences of lessons that the screen has lately needed
REMEMBERED_PAIRS = 4000  # so that a revision pays only for what it changed
REFERENCE_TOLERANCE = 0.15  # of a chance: processors round INT8 differently, and saturated sums miss by far more


class Finding(NamedTuple):
    """The chances of the three answers, which sum to one, and of two things about the statement itself."""

    says: float
    contradicts: float
    silent: float
    main: float  # that it is a main point of a lesson, and not a detail
    empty: float  # that it only names things

    @property
    def doubt(self) -> float:
        """The log odds of a contradiction."""
        return log(self.contradicts / (self.says + self.silent))


class JudgeReference(msgspec.Struct):
    text: str
    statement: str
    finding: Finding  # where the judge was made
    screened: Finding


class JudgeManifest(msgspec.Struct):
    checksums: dict[str, str]
    references: list[JudgeReference]
    training_data: list[str]
    accuracy: dict[str, Any]

    @property
    def checked_files(self) -> Sequence[str]:
        return (*FILES, SCREEN) if SCREEN in self.checksums else FILES

    @property
    def id(self) -> str:
        return joint_id(self.checksums[name] for name in self.checked_files)


class Judge:
    """The reader takes each sentence alone, so its work is kept. The comparer takes a text and a statement together.

    A screen is a quick and rougher comparer. It works on the statement only, beside a memory of each of the sentences.
    """

    def __init__(self, folder: Path, identity: str, *, has_screen: bool) -> None:
        self.id, self._tokenizer = identity, JudgeTokenizer(folder / TOKENIZER)
        # A core for each pair gets more done than all cores on one.
        reader, self._comparer = (open_network(folder / name, threads=1) for name in (READER, COMPARER))
        self._cores = ThreadPoolExecutor(usable_threads())
        self._read = lru_cache(REMEMBERED_PIECES)(partial(read_piece, reader))
        self._find = lru_cache(REMEMBERED_PAIRS)(self._compare)
        self._screen = open_network(folder / SCREEN, threads=1) if has_screen else None
        self._memorise = lru_cache(MEMORISED_PIECES)(partial(memorise_piece, self._comparer, self._read))
        self._find_quickly = lru_cache(REMEMBERED_PAIRS)(self._compare_quickly)

    def screen(self, pairs: Iterable[Pair]) -> list[Finding]:
        return list(self.start_screening(pairs))

    def start_screening(self, pairs: Iterable[Pair]) -> Iterator[Finding]:
        return self._cores.map(self._find_quickly, map(self._tokenizer.lay_out, pairs))

    def weigh(self, pairs: Iterable[Pair]) -> list[Finding]:
        return list(self.start_weighing(pairs))

    def start_weighing(self, pairs: Iterable[Pair]) -> Iterator[Finding]:
        """Returns while the work goes on, so that the caller can find some for the other cores."""
        layouts = [self._tokenizer.lay_out(pair) for pair in pairs]
        list(self._cores.map(self._read, {piece for layout in layouts for part in layout for piece in part}))
        longest_first = sorted(set(layouts), key=count_tokens, reverse=True)
        work = {layout: self._cores.submit(self._find, layout) for layout in longest_first}
        return (work[layout].result() for layout in layouts)

    def forget(self) -> None:
        """For timing a first try."""
        self._tokenizer.forget()
        for remembered in (self._read, self._find, self._memorise, self._find_quickly):
            remembered.cache_clear()

    def _compare(self, layout: Layout) -> Finding:
        return to_findings(self._comparer({"states": join_states(layout, self._read)[None]})[0])[0]

    def _compare_quickly(self, layout: Layout) -> Finding:
        if not self._screen:
            return self._find(layout)
        inputs = {"states": self._read(layout[-1][0])[None], "memory": join_memories(layout, self._memorise)}
        return to_findings(self._screen(inputs)[0])[0]


def to_findings(outputs: Array) -> list[Finding]:
    odds = np.exp(outputs.astype(np.float64))
    chances = np.hstack([odds[:, :3] / odds[:, :3].sum(axis=1, keepdims=True), odds[:, 3:] / (1 + odds[:, 3:])])
    return [Finding(*row) for row in chances.tolist()]


class Judges(NamedTuple):
    """One network that learnt both jobs queried more true sentences, so each job has its own."""

    sentences: Judge  # whether a summary's sentence agrees with the lesson
    ideas: Judge  # whether a summary or an answer says an idea

    def forget(self) -> None:
        for judge in self:
            judge.forget()


def judges_of(pack: Path) -> Judges:
    """A pack's own if it has them, or else those that ship."""
    if (pack / JUDGE_FOLDER).is_dir():
        return Judges(*(load_judge(pack / JUDGE_FOLDER / job) for job in Judges._fields))
    return Judges(*map(default_judge, Judges._fields))


def judge_id_of(pack: Path) -> str:
    """Of `judges_of(pack)`, without opening them."""
    folder = (pack if (pack / JUDGE_FOLDER).is_dir() else MODELS) / JUDGE_FOLDER
    return joint_id(read_checked(folder / job, JudgeManifest).id for job in Judges._fields)


@cache
def default_judge(job: str) -> Judge:
    """Held once, however many analyses use it."""
    return load_judge(MODELS / JUDGE_FOLDER / job)


def find_references(judge: Judge, pairs: Sequence[Pair]) -> list[tuple[Finding, Finding]]:
    return list(zip(judge.weigh(pairs), judge.screen(pairs), strict=True))


def load_judge(folder: Path) -> Judge:
    """Trusted only if its checksums hold and it repeats its references on this processor."""
    manifest = read_checked(folder, JudgeManifest)
    try:
        judge = Judge(folder, manifest.id, has_screen=SCREEN in manifest.checked_files)
        found = find_references(judge, [Pair(one.statement, [one.text]) for one in manifest.references])
    except Exception as error:  # the libraries have no common error
        raise PrecisError(f"The judge in {folder} cannot run on this computer. Install Précis again.") from error
    expected = [(one.finding, one.screened) for one in manifest.references]
    if not np.allclose(found, expected, rtol=0, atol=REFERENCE_TOLERANCE):
        raise PrecisError(
            f"The judge in {folder} gives wrong results on this computer, so nothing was judged. Install Précis again."
        )
    return judge
