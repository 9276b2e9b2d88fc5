"""The judge: whether a text says a statement, contradicts it, or is silent."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from math import log
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from appliance.errors import PrecisError
from appliance.inference.judge_inputs import JudgeTokenizer, Tokens, fill_rows, statement_inputs, text_inputs
from appliance.inference.manifest import TOKENIZER, read_checked
from appliance.inference.pack import MODELS
from appliance.inference.session import Array, Network, open_network

JUDGE_FOLDER, GRAPH = "judge", "judge.onnx"
FILES = (TOKENIZER, GRAPH)
PASSAGE_WORDS = 80
REMEMBERED_CHECKS = 4000  # so that a revision pays only for the sentences that it changed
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


class JudgeManifest(msgspec.Struct):
    checksums: dict[str, str]
    memory_shape: tuple[int, int, int, int]  # of one token
    references: list[JudgeReference]
    training_data: list[str]
    accuracy: dict[str, Any]

    @property
    def checked_files(self) -> Sequence[str]:
        return FILES

    @property
    def id(self) -> str:
        return hashlib.sha256("".join(self.checksums[name] for name in FILES).encode()).hexdigest()[:12]


class Judge:
    def __init__(self, tokenizer: Path, network: Network, manifest: JudgeManifest) -> None:
        self.id, self._network, self._tokenizer = manifest.id, network, JudgeTokenizer(tokenizer)
        self._nothing = np.zeros(manifest.memory_shape, np.float16)
        self.check = lru_cache(REMEMBERED_CHECKS)(self._check)

    def weigh(self, statements: Iterable[tuple[str, Sequence[str]]], question: str = "") -> list[Finding]:
        """Each statement against its text, which comes in passages: see `join_sentences`.

        A passage is read once, however many statements it serves. `question` is what the texts answer.
        """
        pairs = [self._tokenizer.pair(statement, texts, question) for statement, texts in statements]
        read = cache(self._read)
        findings = []
        for row in fill_rows([pair.statement for pair in pairs]):
            inputs, texts = statement_inputs(pairs[row])
            memory = np.concatenate([read(text) for text in texts], axis=2)
            findings += to_findings(self._network(inputs | {"memory": memory})[0])
        return findings

    def _check(self, statement: str, evidence: str) -> Finding:
        """Reads the two together. That costs more than `weigh`, and finds far more of the small contradictions."""
        inputs = text_inputs([self._tokenizer.joined(statement, evidence)])
        return to_findings(self._network(inputs | {"memory": self._nothing})[0])[0]

    def _read(self, text: Tokens) -> Array:
        """Alone, so that no other text's numbers change how it is quantised."""
        return self._network(text_inputs([text]) | {"memory": self._nothing})[1]


def to_findings(outputs: Array) -> list[Finding]:
    odds = np.exp(outputs.astype(np.float64))
    chances = np.hstack([odds[:, :3] / odds[:, :3].sum(axis=1, keepdims=True), odds[:, 3:] / (1 + odds[:, 3:])])
    return [Finding(*row) for row in chances.tolist()]


def join_sentences(sentences: Iterable[str]) -> Iterator[str]:
    """Passages of the length that the judge learnt on."""
    passage: list[str] = []
    words = 0
    for sentence in sentences:
        count = len(sentence.split())
        if passage and words + count > PASSAGE_WORDS:
            yield " ".join(passage)
            passage, words = [], 0
        passage.append(sentence)
        words += count
    if passage:
        yield " ".join(passage)


def judge_of(pack: Path) -> Judge:
    """A pack's own judge if it has one, or else the one that ships."""
    return load_judge(pack / JUDGE_FOLDER) if (pack / JUDGE_FOLDER).is_dir() else default_judge()


@cache
def default_judge() -> Judge:
    """Held once, however many analyses use it."""
    return load_judge(MODELS / JUDGE_FOLDER)


def load_judge(folder: Path) -> Judge:
    """Trusted only if its checksums hold and it repeats its references on this processor."""
    manifest = read_checked(folder, JudgeManifest)
    try:
        judge = Judge(folder / TOKENIZER, open_network(folder / GRAPH), manifest)
        found = judge.weigh((one.statement, [one.text]) for one in manifest.references)
    except Exception as error:  # the libraries have no common error
        raise PrecisError(f"The judge in {folder} cannot run on this computer. Install Précis again.") from error
    if not np.allclose(found, [one.finding for one in manifest.references], rtol=0, atol=REFERENCE_TOLERANCE):
        raise PrecisError(
            f"The judge in {folder} gives wrong results on this computer, so nothing was judged. Install Précis again."
        )
    return judge
