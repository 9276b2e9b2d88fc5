"""From marked answers to a pack, measuring each step on the held-out answers."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from appliance.levels.agreement import Agreement
from appliance.levels.model import LevelModel, Marker
from appliance.levels.training import train
from exporter.levels.packing import make_pack, measure_model
from exporter.levels.run import Run


def build(run: Run, report: Callable[[str, Agreement], None], *, ablation: bool) -> LevelModel:
    """The ablation also trains the steps that the pack does not need."""
    box, substituted = run.box.model, run.box.substitutes
    if ablation:
        ngrams = train(run.training, run.reader, replace(run.question, ideas=()), meaning_shares=(0, 0, 0))
        report("n-grams", measure_model(run, ngrams.model, run.reader))
    report("the box's model", measure_model(run, box, run.reader))
    steps = {(False, False): "BERT", (True, False): "with augmentation", (True, True): "with the ontology"}
    if not run.has_ontology:
        del steps[True, True]
    for (augmented, with_ontology), name in steps.items():
        if ablation or (augmented, with_ontology) == (True, substituted):
            report(name, run.measure(run.bert_scores(augmented=augmented, substituted=with_ontology)))

    bert = run.bert_scores(augmented=True, substituted=substituted)
    unseen = [*map(Marker(box, run.reader).score, run.texts[len(run.training) :])]
    report("teacher: BERT and the box", run.measure((bert + np.concatenate([run.box.scores, unseen])) / 2))
    substitutes = run.substitutes_for(run.recipe.student, substituted)
    pack, before_quantising = make_pack(run, run.distil(bert, substitutes), substitutes)
    report("distilled", before_quantising)
    report("INT8", pack.agreement)
    return pack
