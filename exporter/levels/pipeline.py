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
    augmented = run.recipe.copies > 0
    steps = {(False, False): "BERT"}
    if augmented:
        steps[True, False] = "with augmentation"
    if run.has_ontology:
        steps[augmented, True] = "with the ontology"
    for aids, name in steps.items():
        if ablation or aids == (augmented, substituted):
            report(name, run.measure(run.bert_scores(augmented=aids[0], substituted=aids[1])))

    bert = run.bert_scores(augmented=augmented, substituted=substituted)
    unseen = [*map(Marker(box, run.reader).score, (answer.text for answer in run.held_out))]
    report("large model: BERT and the box", run.measure((bert + np.concatenate([run.box.scores, unseen])) / 2))
    substitutes = run.substitutes_for(run.recipe.student, substituted)
    pack, before_quantising = make_pack(run, run.distil(bert, substitutes), substitutes)
    report("distilled", before_quantising)
    report("INT8", pack.agreement)
    return pack
