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
from appliance.levels.denial import denies_an_idea
from appliance.levels.features import Reader, ngrams
from appliance.levels.ideas import idea_finder
from appliance.levels.question import Question
from appliance.levels.ridge import Weights
from appliance.levels.scale import Scale
from appliance.levels.screening import Flaw, find_flaw
from appliance.levels.spelling import AnswerSpeller
from appliance.levels.substitution import Substitutes

LEAST_CONFIDENCE = 0.5  # below this, the teacher would more likely give another level
SAME_ENCODER = 0.97  # the cosine of two signatures; processors round INT8 differently


@dataclass(frozen=True)
class LevelModel:
    """Weights, and no answers. A pack from the exporter is one of these with an encoder of its own."""

    question: Question
    speller: AnswerSpeller
    substitutes: Substitutes
    weights: Weights
    idea_weight: float  # what each of the rubric's ideas adds to the score
    scale: Scale
    wording_scale: Scale  # for the n-grams alone, should the encoder ever be another
    ceilings: dict[Flaw, int]  # the highest level for a text with each flaw
    signature: Array
    agreement: Agreement
    encoder_files: dict[str, bytes]

    def tolerates(self, flaw: Flaw) -> bool:
        """Whether the teacher gives credit to such texts."""
        return self.ceilings[flaw] > self.scale.levels[0]


@dataclass(frozen=True)
class Verdict:
    level: int
    confidence: float
    flaw: Flaw | None = None  # which kept it to the lowest level

    @property
    def is_sure(self) -> bool:
        return self.confidence >= LEAST_CONFIDENCE


class Marker:
    def __init__(self, model: LevelModel, reader: Reader, name: object = "The level model") -> None:
        """`reader` has the box's encoder, which serves unless the model brings its own."""
        self.model = model
        try:
            self._reader = open_reader(model.encoder_files) if model.encoder_files else reader
            signature = self._reader.signature()
        except Exception as error:  # ONNX Runtime's errors have no common class
            raise PrecisError(f"{name} has an encoder that does not run on this computer. Export it again.") from error
        self.has_encoder = signature.shape == model.signature.shape and signature @ model.signature > SAME_ENCODER
        if model.encoder_files and not self.has_encoder:
            raise PrecisError(f"{name} gives wrong results on this computer. Train on the box instead.")

    def score(self, mended: str) -> float:
        ideas = self.model.idea_weight * idea_finder(self.model.question, self._reader).count(mended)
        return ideas + self.model.weights.score(self._reader.read(mended, self.model.substitutes))

    def mark(self, text: str, *, screen: bool = True) -> Verdict:
        model = self.model
        mended = model.speller.mend(text)
        flaw = find_flaw(mended, model.question.text, model.speller) if screen else None
        if flaw and not model.tolerates(flaw):
            return Verdict(model.ceilings[flaw], 1.0, flaw)
        if self.has_encoder:
            scale, score = model.scale, self.score(mended)
        else:
            scale, score = model.wording_scale, model.weights.wording_score(*ngrams(mended))
        level, confidence = int(scale.level(np.array(score))), round(float(scale.confidence(np.array(score))), 3)
        if flaw and level > model.ceilings[flaw]:
            return Verdict(model.ceilings[flaw], 0.0)
        is_doubtful = level > scale.levels[0] and denies_an_idea(mended, model.question)
        return Verdict(level, 0.0 if is_doubtful else confidence)


def open_reader(files: dict[str, bytes]) -> Reader:
    with TemporaryDirectory() as folder:
        for name in (TOKENIZER, ENCODER):
            Path(folder, name).write_bytes(files[name])
        return Reader(Encoder(Path(folder, TOKENIZER), open_network(Path(folder, ENCODER))))
