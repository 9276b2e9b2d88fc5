"""Leaves one source out at a time, and scores its summaries with the INT8 graphs through the box's own code."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from appliance.cli.output import say, with_progress
from appliance.errors import PrecisError
from appliance.inference.session import Array
from appliance.summary.assessment import Assessment, Filter
from appliance.summary.lesson import Lesson
from appliance.summary.scorer import Scorer
from exporter.data.corpus import Corpus, MarkedSummary
from exporter.scorer.fairness import content_moves
from exporter.scorer.figures import after_calibration, by_length, errors
from exporter.scorer.networks import ScorerNetwork
from exporter.scorer.packing import torch_pack, write_pack
from exporter.scorer.training import Run


@dataclass(frozen=True)
class Fold:
    source: str
    title: str
    rows: list[MarkedSummary]

    @property
    def marks(self) -> Array:
        return np.array([row.marks for row in self.rows])


def folds_of(corpus: Corpus, development: bool) -> Iterator[Fold]:
    """With the reporting rows or, for choosing between designs, the development rows."""
    if len(corpus.sources) < 2:
        raise PrecisError("Leaving a source out takes at least two sources. Add one to sources.csv.")
    for source, document in corpus.sources.items():
        say(f"Leaving out {document.name}")
        rows = [row for row in corpus.summaries if row.source == source and row.is_development == development]
        yield Fold(source, document.name, rows)


def evaluate(run: Run, *, development: bool = False) -> dict[str, Any]:
    folds: dict[str, dict[str, float]] = {}
    results: list[tuple[MarkedSummary, Assessment]] = []
    moves: dict[str, list[float]] = {}
    for fold in folds_of(run.corpus, development):
        network = run.train_scorer(fold.source)
        scorer = int8_scorer(run, network)
        lesson, int8 = assess(run, scorer, fold)
        _, fp32 = assess(run, Scorer(torch_pack(run, network, run.encoder), scores_only=True), fold)
        found = errors(scores_of(int8), fold.marks)
        folds[fold.title] = {
            "summaries": len(fold.rows),
            "mcrmse": found.mean(),
            "mcrmse_pytorch": errors(scores_of(fp32), fold.marks).mean(),
            "mcrmse_calibrated": after_calibration(scores_of(int8), fold.marks),
            **dict(zip(("r2_content", "r2_wording"), 1 - found**2 / fold.marks.var(axis=0), strict=True)),
        }
        results += zip(fold.rows, int8, strict=True)
        for way, moved in content_moves(scorer, lesson, [row.text for row in fold.rows]).items():
            moves.setdefault(way, []).extend(moved)
    names = ("mcrmse", "mcrmse_pytorch", "mcrmse_calibrated", "r2_content", "r2_wording")
    good = [one for row, one in results if row.marks[0] > 0 and Filter.LENGTH not in one.rejected]
    rows, assessments = zip(*results, strict=True)
    return {
        **{name: np.mean([fold[name] for fold in folds.values()]) for name in names},
        "folds": folds,
        "good_summaries": len(good),
        "good_rejected": sum(bool(one.rejected) for one in good),
        "good_rejected_by": {kind.value: sum(kind in one.rejected for one in good) for kind in Filter},
        "by_length": by_length(scores_of(assessments), rows),
        "fairness": {way: [len(of), np.mean(of), np.abs(of).mean()] for way, of in moves.items() if of},
    }


def int8_scorer(run: Run, network: ScorerNetwork) -> Scorer:
    write_pack(run, network, run.fold_pack, accuracy={})
    return Scorer(run.fold_pack, scores_only=True)


def assess(run: Run, scorer: Scorer, fold: Fold) -> tuple[Lesson, list[Assessment]]:
    lesson = scorer.prepare(run.corpus.sources[fold.source])
    return lesson, [scorer.score(lesson, row.text, filters=False) for row in with_progress(fold.rows, "Scoring")]


def scores_of(assessments: Sequence[Assessment]) -> Array:
    return np.array([(one.content, one.wording) for one in assessments], dtype=float)
