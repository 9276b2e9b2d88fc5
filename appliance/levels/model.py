"""What is learnt about one question, and the levels that it gives to answers."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from appliance.errors import PrecisError
from appliance.inference.encoder import Encoder
from appliance.inference.manifest import ENCODER, TOKENIZER
from appliance.inference.session import Array, open_network
from appliance.levels.agreement import Agreement
from appliance.levels.features import Reader, ngrams
from appliance.levels.findings import Flaw, Verdict
from appliance.levels.ideas import check_ideas
from appliance.levels.question import Question
from appliance.levels.ridge import Weights
from appliance.levels.rule import Rule
from appliance.levels.scale import Scale
from appliance.levels.screening import find_flaw
from appliance.levels.spelling import AnswerSpeller
from appliance.levels.substitution import Substitutes

SAME_ENCODER = 0.97  # the cosine of two signatures; processors round INT8 differently


@dataclass(frozen=True)
class LevelModel:
    """Weights, and no answers. A pack from the exporter is one of these with an encoder of its own."""

    question: Question
    speller: AnswerSpeller
    substitutes: Substitutes
    weights: Weights
    idea_weight: float  # what each of the rubric's ideas adds to the score
    follows_rule: bool  # as the weights agreed with the marks no better than the question's rule
    scale: Scale
    wording_scale: Scale  # for the n-grams alone, should the encoder ever be another
    ceilings: dict[Flaw, int]  # the highest level for a text with each flaw
    signature: Array
    agreement: Agreement
    encoder_files: dict[str, bytes]

    def tolerates(self, flaw: Flaw) -> bool:
        """Whether the teacher gives credit to such texts."""
        return self.ceilings[flaw] > self.scale.levels[0]


class Marker:
    def __init__(self, model: LevelModel, reader: Reader, name: object = "The level model") -> None:
        """`reader` has the box's encoder, which serves unless the model brings its own."""
        self.model, self._rule = model, Rule.of(model.question, model.scale.levels)
        try:
            self._reader = open_reader(model.encoder_files) if model.encoder_files else reader
            signature = self._reader.signature()
        except Exception as error:  # ONNX Runtime's errors have no common class
            raise PrecisError(f"{name} has an encoder that does not run on this computer. Export it again.") from error
        self.has_encoder = signature.shape == model.signature.shape and signature @ model.signature > SAME_ENCODER
        if model.encoder_files and not self.has_encoder:
            raise PrecisError(f"{name} gives wrong results on this computer. Train on the box instead.")

    def score(self, text: str) -> float:
        model, ideas = self.model, check_ideas(text, self.model.question)
        features = self._reader.read(model.speller.mend(text), model.substitutes, ideas)
        return model.idea_weight * sum(idea.says for idea in ideas) + model.weights.score(features)

    def mark(self, text: str, *, screen: bool = True) -> Verdict:
        model = self.model
        mended = model.speller.mend(text)
        flaw = find_flaw(mended, model.question, model.speller) if screen else None
        if flaw and not model.tolerates(flaw):
            return Verdict(model.ceilings[flaw], 1.0, flaw)
        ideas = check_ideas(text, model.question)
        if model.follows_rule:
            verdict = self._rule.verdict(ideas)
        elif self.has_encoder:
            verdict = self._rule.limit(_verdict(model.scale, self.score(text)), ideas)
        else:
            verdict = self._rule.limit(
                _verdict(model.wording_scale, model.weights.wording_score(*ngrams(mended))), ideas
            )
        return Verdict(model.ceilings[flaw], 0.0) if flaw and verdict.level > model.ceilings[flaw] else verdict


def _verdict(scale: Scale, score: float) -> Verdict:
    return Verdict(int(scale.level(np.array(score))), round(float(scale.confidence(np.array(score))), 3))


def open_reader(files: dict[str, bytes]) -> Reader:
    with TemporaryDirectory() as folder:
        for name in (TOKENIZER, ENCODER):
            Path(folder, name).write_bytes(files[name])
        return Reader(Encoder(Path(folder, TOKENIZER), open_network(Path(folder, ENCODER))))
