"""Writes a pack, and proves that its graphs do what the PyTorch networks do."""

import shutil
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from appliance.errors import PrecisError
from appliance.inference.encoder import Encoder
from appliance.inference.manifest import (
    ENCODER,
    FILES,
    SCORER,
    TAGGER,
    TOKENIZER,
    Manifest,
    Reference,
    checksum,
    write_manifest,
)
from appliance.inference.pack import Pack, open_pack
from appliance.inference.session import Array
from appliance.summary.lesson import embed_lesson
from appliance.summary.scoring.comparison import compare
from appliance.summary.scoring.features import TOKEN_FEATURES, scorer_inputs
from appliance.text.passage import Passage
from exporter.judge.settings import JudgeSettings
from exporter.longformer.settings import LongformerSettings
from exporter.onnx.graphs import export_encoder, export_scorer, export_tagger, quantise
from exporter.scorer.examples import as_network
from exporter.scorer.networks import ScorerNetwork
from exporter.scorer.settings import Settings
from exporter.scorer.training import Run

COMPARED_SUMMARIES = 40
REFERENCE_SENTENCES = (
    ["Rivers carry sand and mud to the sea.", "Where the water slows down, it drops them and builds a delta."],
    ["The king raised taxes because the war had cost so much.", "But the farmers could not pay, so they rebelled."],
)
TRAINING_DATA = [
    "Scores: CommonLit's Evaluate Student Summaries, part of the CLASSE corpus (Scott Crossley and others; MIT): "
    "school students' summaries, marked by expert raters.",
    "Relevance: those summaries; the authors' summaries in OpenStax Concepts of Biology (first edition, in "
    "its CC BY 3.0 release); the project's own "
    "model-written books and summaries; and copies of all three spoiled by program.",
    "Tagger: word classes in the sources and the biology book, model-labelled by Eric Brill's tagger as TextBlob ships "
    "it (MIT); and the books' glossaries.",
]


def write_pack(run: Run, scorer: ScorerNetwork, folder: Path, accuracy: dict[str, Any]) -> None:
    """Nothing reaches `folder` unless the graphs match PyTorch."""
    with TemporaryDirectory(dir=run.folder) as scratch:
        fp32, int8 = Path(scratch, "fp32"), Path(scratch, "int8")
        fp32.mkdir()
        shutil.copy(run.folder / TOKENIZER, fp32)
        export_encoder(run.network, fp32 / ENCODER)
        export_scorer(scorer, fp32 / SCORER)
        export_tagger(run.tagger, fp32 / TAGGER)
        shutil.copytree(fp32, int8)
        quantise(fp32 / ENCODER, int8 / ENCODER)

        manifest = Manifest({name: checksum(int8 / name) for name in FILES}, scorer.features, [], TRAINING_DATA, {})
        expected = _predict(run, torch_pack(run, scorer, Encoder(fp32 / TOKENIZER, as_network(run.network))))
        pack = open_pack(int8, manifest)
        fp32_gap = float(np.abs(_predict(run, open_pack(fp32, manifest)) - expected).max())
        gaps = check_gaps(fp32_gap, float(np.abs(_predict(run, pack) - expected)[:, :2].mean()), run.settings)
        write_manifest(replace(manifest, references=_references(run, pack), accuracy=accuracy | gaps), int8)
        shutil.copytree(int8, folder, dirs_exist_ok=True)


def check_gaps(fp32: float, int8: float, settings: Settings | LongformerSettings | JudgeSettings) -> dict[str, float]:
    gaps = {"fp32_largest_gap": fp32, "int8_mean_gap": int8}
    for (name, gap), limit in zip(gaps.items(), (settings.fp32_tolerance, settings.int8_tolerance), strict=True):
        if not gap <= limit:
            raise PrecisError(f"The graphs do not match PyTorch: {name} is {gap:.4f}, over {limit}. No pack made.")
    return gaps


def with_outputs(references: Iterable[Reference], pack: Pack) -> list[Reference]:
    return [replace(one, outputs=np.round(pack.run_reference(one), 4).tolist()) for one in references]


def torch_pack(run: Run, scorer: ScorerNetwork, encoder: Encoder) -> Pack:
    return Pack("pytorch", encoder, as_network(scorer), as_network(run.tagger), scorer.features)


def _predict(run: Run, pack: Pack) -> Array:
    """On summaries of one source, from its shortest to its longest."""
    source, document = next(iter(run.corpus.sources.items()))
    texts = sorted((row.text for row in run.corpus.summaries if row.source == source), key=len)
    lesson = embed_lesson(document, pack.encoder)
    chosen: Sequence[int] = np.linspace(0, len(texts) - 1, COMPARED_SUMMARIES, dtype=int).tolist()
    inputs = (scorer_inputs(compare(lesson, Passage.of(texts[index]), pack.encoder)) for index in chosen)
    return np.array([pack.predict(one.states, one.token_features, one.features) for one in inputs])


def _references(run: Run, pack: Pack) -> list[Reference]:
    """The features are the training summaries' means, so a pack holds nothing of any one student."""
    typical = {name: round(float(run.marked_rows[:, place].mean()), 3) for place, name in enumerate(run.features)}
    return with_outputs(
        (Reference(sentences, [0.5] * TOKEN_FEATURES, typical, []) for sentences in REFERENCE_SENTENCES), pack
    )
