"""What distillation gives: the large model, and the scorer without it and with it, on the same summaries."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from appliance.inference.session import Array
from appliance.summary.scorer import Scorer
from exporter.longformer.packing import score_rows, write_longformer_pack
from exporter.longformer.training import LongformerRun
from exporter.scorer.evaluation import Fold, assess, folds_of, int8_scorer, scores_of
from exporter.scorer.figures import errors
from exporter.scorer.packing import torch_pack
from exporter.scorer.training import Run


def ablate(run: Run, large_model: LongformerRun, rows: int, *, development: bool) -> dict[str, dict[str, float]]:
    """Each model's MCRMSE on the first `rows` summaries of each source, with that source left out."""
    table: dict[str, dict[str, float]] = {}
    for whole in folds_of(run.corpus, development):
        fold = replace(whole, rows=whole.rows[:rows])
        for model, scores in _score(run, large_model, fold).items():
            table.setdefault(model, {})[fold.title] = errors(scores, fold.marks).mean()
    return {model: found | {"Mean": float(np.mean([*found.values()]))} for model, found in table.items()}


def _score(run: Run, large_model: LongformerRun, fold: Fold) -> dict[str, Array]:
    longformer = large_model.train(fold.source)
    alone, distilled = (run.train_scorer(fold.source, distil=distil) for distil in (False, True))
    scorers = {
        "Scorer": Scorer(torch_pack(run, alone, run.encoder), scores_only=True),
        "Scorer, distilled": Scorer(torch_pack(run, distilled, run.encoder), scores_only=True),
        "Scorer, distilled, INT8": int8_scorer(run, distilled),
    }
    with TemporaryDirectory(dir=run.folder) as folder:
        write_longformer_pack(large_model, longformer, run.fold_pack, Path(folder))
        int8 = Scorer(Path(folder), scores_only=True).pack.longformer
    assert int8 is not None
    scores = {
        "Longformer": score_rows(large_model.reader(longformer), run.corpus, fold.rows),
        "Longformer, INT8": score_rows(int8, run.corpus, fold.rows),
    }
    scores |= {name: scores_of(assess(run, scorer, fold)[1]) for name, scorer in scorers.items()}
    share = run.settings.teacher_share
    return scores | {"Scorer and Longformer, blended": (1 - share) * scores["Scorer"] + share * scores["Longformer"]}
