"""Leaves one source out at a time, and scores its summaries with the INT8 graphs through the box's own code."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from appliance.cli.output import say, with_progress
from appliance.errors import PrecisError
from appliance.inference.session import Array
from appliance.summary.assessment import Assessment, Filter
from appliance.summary.scorer import Scorer
from exporter.corpus import MarkedSummary
from exporter.packing import torch_pack, write_pack
from exporter.training import Run


def evaluate(run: Run, *, development: bool = False) -> dict[str, Any]:
    """Figures on the reporting rows or, for choosing between designs, on the development rows."""
    if len(run.corpus.sources) < 2:
        raise PrecisError("Leaving a source out takes at least two sources. Add one to sources.csv.")
    folds: dict[str, dict[str, float]] = {}
    good: list[Assessment] = []
    for source, document in run.corpus.sources.items():
        say(f"Leaving out {document.name}")
        network = run.train_scorer(left_out=source)
        folder = run.folder / f"without-{len(folds) + 1}"
        write_pack(run, network, folder, accuracy={})
        rows = [row for row in run.corpus.summaries if row.source == source and row.is_development == development]
        int8 = _score(run, Scorer(folder), rows)
        fp32 = _score(run, Scorer(torch_pack(run, network, run.encoder)), rows)
        marks = np.array([row.marks for row in rows])
        errors = _errors(int8, marks)
        folds[document.name] = {
            "summaries": len(rows),
            "mcrmse": errors.mean(),
            "mcrmse_pytorch": _errors(fp32, marks).mean(),
            **dict(zip(("r2_content", "r2_wording"), 1 - errors**2 / marks.var(axis=0), strict=True)),
        }
        good += (
            one for one, row in zip(int8, rows, strict=True) if row.marks[0] > 0 and Filter.LENGTH not in one.rejected
        )
    names = ("mcrmse", "mcrmse_pytorch", "r2_content", "r2_wording")
    return {
        **{name: np.mean([fold[name] for fold in folds.values()]) for name in names},
        "folds": folds,
        "good_summaries": len(good),
        "good_rejected": sum(bool(one.rejected) for one in good),
        "good_rejected_by": {kind.value: sum(kind in one.rejected for one in good) for kind in Filter},
    }


def _score(run: Run, scorer: Scorer, rows: Sequence[MarkedSummary]) -> list[Assessment]:
    lesson = scorer.prepare(run.corpus.sources[rows[0].source])
    return [scorer.score(lesson, row.text, filters=False) for row in with_progress(rows, "Scoring")]


def _errors(assessments: Sequence[Assessment], marks: Array) -> Array:
    """The root mean squared errors of Content and Wording."""
    scores = np.array([(one.content, one.wording) for one in assessments], dtype=float)
    return np.asarray(np.sqrt(((scores - marks) ** 2).mean(axis=0)))
