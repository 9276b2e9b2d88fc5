"""Adds a Longformer to a pack, and proves that its graph does what the library's Longformer does."""

import logging
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from torch import Tensor

from appliance.inference.longformer import MOST_TOKENS, Longformer
from appliance.inference.manifest import LONGFORMER, LONGFORMER_FILES, checksum, read_manifest, write_manifest
from appliance.inference.pack import open_pack
from appliance.inference.session import Array, Network, open_network
from appliance.inference.token_marks import MARKS
from exporter.data.corpus import Corpus, MarkedSummary
from exporter.longformer.network import LongformerScorer
from exporter.longformer.training import LongformerRun
from exporter.onnx.graphs import export_longformer, quantise
from exporter.scorer.packing import check_gaps, with_outputs

COMPARED_SUMMARIES = 20


def write_longformer_pack(run: LongformerRun, scorer: LongformerScorer, base: Path, folder: Path) -> None:
    """`base` gives the encoder, the tagger and the relevance check. A graph that differs is not written."""
    manifest = read_manifest(base)
    with TemporaryDirectory(dir=run.folder) as scratch:
        fp32, pack = Path(scratch, LONGFORMER), Path(shutil.copytree(base, Path(scratch, "pack")))
        export_longformer(scorer, fp32)
        quantise(fp32, pack / LONGFORMER)
        shutil.copy(run.tokenizer, pack)
        rows = run.corpus.summaries[:: max(len(run.corpus.summaries) // COMPARED_SUMMARIES, 1)]
        int8 = score_rows(Longformer.open(run.tokenizer, pack / LONGFORMER), run.corpus, rows)
        exact = score_rows(run.reader(scorer), run.corpus, rows)
        gaps = check_gaps(largest_gap(scorer, open_network(fp32)), float(np.abs(int8 - exact).mean()), run.settings)
        added = {name: checksum(pack / name) for name in LONGFORMER_FILES}
        manifest = replace(manifest, checksums=manifest.checksums | added, accuracy=gaps)
        write_manifest(replace(manifest, references=with_outputs(manifest.references, open_pack(pack, manifest))), pack)
        shutil.copytree(pack, folder, dirs_exist_ok=True)


def score_rows(longformer: Longformer, corpus: Corpus, rows: Sequence[MarkedSummary]) -> Array:
    return np.array([longformer.score(row.text, corpus.sources[row.source].text) for row in rows])


def largest_gap(scorer: LongformerScorer, graph: Network) -> float:
    """Against the library's own attention, so that ours is checked along with the export."""
    logging.getLogger("transformers").setLevel(logging.ERROR)  # it announces each padding
    config, chance, gaps = scorer.config, np.random.default_rng(0), []
    for in_summary, in_lesson in _lengths(config.attention_window[0]):
        in_lesson *= "lesson_ids" in scorer.inputs
        ids = chance.integers(config.pad_token_id + 1, config.vocab_size, (1, in_summary + in_lesson))
        marks = chance.integers(2, size=(1, in_summary, MARKS)).astype(np.float32)
        inputs: dict[str, Array] = {
            "summary_ids": ids[:, :in_summary],
            "marks": marks,
            "lesson_ids": ids[:, in_summary:],
        }
        (scores,) = graph({name: inputs[name] for name in scorer.inputs})
        gaps.append(np.abs(scores - _by_the_library(scorer, torch.from_numpy(ids), torch.from_numpy(marks))).max())
    return float(np.max(gaps))


@torch.no_grad()
def _by_the_library(scorer: LongformerScorer, ids: Tensor, marks: Tensor) -> Array:
    in_summary = marks.shape[1]
    is_lesson = (torch.arange(ids.shape[1]) >= in_summary).long()[None]
    types = is_lesson * (scorer.config.type_vocab_size - 1)
    embedded = scorer.embed(ids, marks)
    read = scorer.longformer(inputs_embeds=embedded, global_attention_mask=1 - is_lesson, token_type_ids=types)
    return np.asarray(scorer.pool(read.last_hidden_state[:, :in_summary], marks, torch.ones(1, in_summary)))


def _lengths(window: int) -> Iterator[tuple[int, int]]:
    """Of summary and lesson: the lesson, and then the whole, just under, at and just over the window's edges."""
    yield from ((10, 30), (39, 1), (130, 870), (200, 2360), (300, MOST_TOKENS - 301), (130, MOST_TOKENS - 130))
    for edge in (window // 2, window, 2 * window):
        for length in (edge - 1, edge, edge + 1):
            yield from ((20, length), (5, length - 5))
