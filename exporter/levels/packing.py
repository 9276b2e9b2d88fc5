"""The pack: the small model's INT8 encoder, under a head that averages its own with a ridge regression."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from appliance.errors import PrecisError
from appliance.inference.encoder import Encoder
from appliance.inference.manifest import ENCODER, TOKENIZER
from appliance.inference.session import Array
from appliance.levels.agreement import Agreement
from appliance.levels.features import MEANING_SHARES, Reader
from appliance.levels.model import LevelModel, Marker, open_reader
from appliance.levels.ridge import Weights
from appliance.levels.scale import Scale
from appliance.levels.substitution import Substitutes
from appliance.levels.training import train
from exporter.levels.network import LevelNetwork
from exporter.levels.run import Run
from exporter.onnx.graphs import export_encoder, quantise
from exporter.scorer.examples import as_network

INT8_TOLERANCE = 0.15  # the mean gap from PyTorch's scores, in standard deviations of the marks
# The sentence vector has seen the training marks, so a ridge regression on it could not be cross-validated.
_DETECTORS_ONLY = (sum(MEANING_SHARES), 0, 0)


def make_pack(run: Run, small_model: LevelNetwork, substitutes: Substitutes) -> tuple[LevelModel, Agreement]:
    """The pack, and how well it agrees with the held-out marks before it is quantised."""
    with TemporaryDirectory(dir=run.folder) as scratch:
        tokenizer, fp32, int8 = Path(scratch, TOKENIZER), Path(scratch, "fp32.onnx"), Path(scratch, ENCODER)
        small_model.tokenizer.backend_tokenizer.save(str(tokenizer))
        export_encoder(small_model.encoder, fp32)
        quantise(fp32, int8)
        files = {path.name: path.read_bytes() for path in (tokenizer, int8)}
        exact = Reader(Encoder(tokenizer, as_network(small_model.encoder)))
    reader = open_reader(files)
    ridge = train(run.training, reader, run.question, meaning_shares=_DETECTORS_ONLY)
    head = np.zeros_like(ridge.model.weights.meaning)
    head[-small_model.head.in_features :] = small_model.head.weight.detach().numpy()[0] * small_model.gain
    bias, learnt = small_model.head.bias.item(), len(run.training)

    def own_scores(one: Reader, texts: list[str]) -> Array:
        return np.array([head @ one.read(text, substitutes).meaning + bias for text in texts])

    gap = np.abs(own_scores(reader, run.texts[learnt:]) - own_scores(exact, run.texts[learnt:])).mean()
    if not gap <= INT8_TOLERANCE * run.targets.std():
        raise PrecisError(f"The INT8 model strays {gap:.2f} levels from PyTorch, so no pack was made. Try another.")
    old = ridge.model.weights
    weights = Weights(old.buckets, old.wording / 2, (old.meaning + head) / 2, old.findings / 2, (old.bias + bias) / 2)
    scale = Scale.fit((ridge.scores + own_scores(reader, run.texts[:learnt])) / 2, run.marks)
    model = replace(
        ridge.model,
        substitutes=substitutes,
        weights=weights,
        idea_weight=ridge.model.idea_weight / 2,
        follows_rule=False,
    )
    # The small model is too sure of the answers that it learnt from, so confidence is fitted on the others.
    unseen = np.array([*map(Marker(model, reader).score, (answer.text for answer in run.held_out))])
    model = replace(model, scale=scale.calibrated(unseen, np.array([answer.level for answer in run.held_out])))
    before = measure_model(run, replace(model, signature=exact.signature()), exact)
    return replace(model, agreement=measure_model(run, model, reader), encoder_files=files), before


def measure_model(run: Run, model: LevelModel, reader: Reader) -> Agreement:
    marker = Marker(model, reader)
    return Agreement.between((one.level for one in run.held_out), (marker.mark(one.text).level for one in run.held_out))
