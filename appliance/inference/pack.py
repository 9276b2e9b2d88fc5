"""A model pack: the sentence encoder, and the two small networks that read its states."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from platformdirs import user_cache_path

from appliance.errors import PrecisError
from appliance.inference.encoder import PIECE_TOKENS, ROW_TOKENS, Encoder
from appliance.inference.longformer import Longformer
from appliance.inference.manifest import (
    ENCODER,
    LONGFORMER,
    LONGFORMER_TOKENIZER,
    SCORER,
    STATIC_ENCODER,
    TAGGER,
    TOKENIZER,
    Manifest,
    Reference,
    read_manifest,
)
from appliance.inference.session import Array, Network, has_tensorrt, open_network, open_on_tensorrt

MODELS = (Path(__file__).parents[1] / "models").resolve()  # in a checkout, a link to the top-level folder
DEFAULT_PACK = MODELS / "default"
REFERENCE_TOLERANCE = 0.1  # processors round INT8 differently; saturated sums miss by far more


class Prediction(NamedTuple):
    content: float
    wording: float
    on_topic: float  # the relevance check's two probabilities: is all of it about this lesson,
    coherent: float  # and is it prose, not shuffled, listed or repeated words?


@dataclass(frozen=True)
class Pack:
    id: str
    encoder: Encoder
    scorer: Network
    tagger: Network
    features: Sequence[str]
    longformer: Longformer | None = None  # if there is one, its scores replace the scorer's
    runs_on: str = "the CPU"

    def predict(self, states: Array, token_features: Array, features: Mapping[str, float]) -> Prediction:
        states = states.astype(np.float32, copy=False)  # the exporter remembers them at half precision
        if unknown := set(self.features) - features.keys():
            raise PrecisError(f"Pack {self.id} needs {min(unknown)}, which this Précis lacks. Upgrade Précis.")
        row = np.array([[features[name] for name in self.features]], dtype=np.float32)
        (outputs,) = self.scorer({"states": states[None], "marks": token_features[None], "features": row})
        return Prediction(*outputs[0].tolist())

    def tag(self, states: Array) -> tuple[list[int], list[float]]:
        """From the state of each word's first token: its `WordClass`, and the log odds that it introduces a term."""
        classes, termness = self.tagger({"states": states})
        return classes.argmax(axis=1).tolist(), termness[:, 0].tolist()

    def run_reference(self, reference: Reference) -> list[float]:
        sentences = list(self.encoder.encode(reference.sentences))
        states = np.concatenate([sentence.states for sentence in sentences])
        token_features = np.tile(np.array(reference.marks, dtype=np.float32), (len(states), 1))
        cosine = float(sentences[0].vector @ sentences[-1].vector)
        scores = self.longformer.score(*reference.sentences).tolist() if self.longformer else []
        return [*self.predict(states, token_features, reference.features), cosine, *scores]


def open_pack(folder: Path, manifest: Manifest) -> Pack:
    longformer = None
    if LONGFORMER in manifest.files:
        longformer = Longformer.open(folder / LONGFORMER_TOKENIZER, folder / LONGFORMER)
    return Pack(
        id=manifest.id,
        encoder=Encoder(folder / TOKENIZER, open_network(folder / ENCODER)),
        scorer=open_network(folder / SCORER),
        tagger=open_network(folder / TAGGER),
        features=manifest.features,
        longformer=longformer,
    )


def load_pack(folder: Path) -> Pack:
    """Open a pack, trusting it only if its checksums hold and it repeats its references on this processor."""
    manifest = read_manifest(folder)
    try:
        pack = open_pack(folder, manifest)
        gap = reference_gap(pack, manifest)
    except Exception as error:  # the libraries have no common error
        raise PrecisError(f"The pack in {folder} cannot run on this computer. Use another pack.") from error
    if not gap <= REFERENCE_TOLERANCE:
        raise PrecisError(
            f"The pack in {folder} gives wrong results on this computer, so nothing was scored. "
            "Install Précis again, or use another pack."
        )
    if STATIC_ENCODER in manifest.checksums and has_tensorrt():
        with suppress(Exception):  # whatever goes wrong with the GPU, the CPU still scores
            faster = _on_tensorrt(pack, folder, manifest)
            if reference_gap(faster, manifest) <= REFERENCE_TOLERANCE:
                return faster
    return pack


@cache
def default_pack() -> Pack:
    """The pack that ships, held once however many analyses use it."""
    return load_pack(DEFAULT_PACK)


def reference_gap(pack: Pack, manifest: Manifest) -> float:
    """The most by which any output misses its reference."""
    gaps = (np.subtract(pack.run_reference(reference), reference.outputs) for reference in manifest.references)
    return float(np.abs(np.concatenate([[0], *gaps])).max())


def _on_tensorrt(pack: Pack, folder: Path, manifest: Manifest) -> Pack:
    shapes = {
        bound: f"input_ids:1x{tokens},position_ids:1x{tokens},attention_mask:1x{tokens}x{tokens}"
        for bound, tokens in (("min", 2), ("opt", PIECE_TOKENS), ("max", ROW_TOKENS))
    }
    engines = user_cache_path("precis") / manifest.checksums[STATIC_ENCODER][:12]
    network = open_on_tensorrt(folder / STATIC_ENCODER, shapes, engines)
    return replace(pack, encoder=Encoder(folder / TOKENIZER, network), runs_on="TensorRT")
