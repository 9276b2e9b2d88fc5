"""Writes the judge's folder, and proves that its graphs do what the PyTorch network does."""

import shutil
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

from appliance.inference.judge import (
    COMPARER,
    READER,
    SCREEN,
    Finding,
    Judge,
    JudgeManifest,
    JudgeReference,
    find_references,
    to_findings,
)
from appliance.inference.judge_inputs import END, START, Pair, Piece, join_memories, join_states, memorise_piece
from appliance.inference.manifest import TOKENIZER, checksum, write_manifest
from appliance.inference.session import Array
from exporter.card import render
from exporter.judge.network import Memoriser, Screen
from exporter.judge.training import JudgeRun
from exporter.onnx.graphs import export_comparer, export_screen, quantise
from exporter.scorer.packing import check_gaps

COMPARED_PAIRS = 60
REFERENCE_TEXT = "Rivers carry sand and mud to the sea. Where the water slows down, it drops them and builds a delta."
REFERENCE_STATEMENTS = ("A delta is built where a river slows down.", "Rivers carry no sand or mud.")
TRAINING_DATA = [
    "Model-written and model-labelled summaries and main ideas of the project's own books, of OpenStax Concepts of "
    "Biology (first edition, in its CC BY 3.0 release), and of public-domain tales from FairytaleQA (Apache 2.0).",
    "SemEval-2013 Task 7, Beetle and SciEntsBank (Dzikovska, Nielsen and others; CC BY-SA): students' answers, "
    "labelled by people.",
    "The project's own model-written and model-labelled science answers.",
    "Sentences of good summaries from CommonLit's Evaluate Student Summaries, part of the CLASSE corpus (Scott "
    "Crossley and others; MIT), and copies with an error planted by program.",
]


def write_judge(run: JudgeRun, screen: Screen | None, folder: Path) -> None:
    """Nothing reaches `folder` unless the graphs match PyTorch."""
    with TemporaryDirectory(dir=run.folder) as scratch:
        fp32, int8 = Path(scratch, "fp32"), Path(scratch, "int8")
        for precision, reader in ((fp32, run.exact_reader), (int8, run.folder / READER)):
            precision.mkdir()
            shutil.copy(run.folder / TOKENIZER, precision)
            shutil.copy(reader, precision / READER)
        comparer = run.network.comparer
        export_comparer(Memoriser(comparer) if screen else comparer, fp32 / COMPARER)
        quantise(fp32 / COMPARER, int8 / COMPARER)
        if screen:
            export_screen(screen, fp32 / SCREEN)
            quantise(fp32 / SCREEN, int8 / SCREEN)
        exact, judge = (Judge(precision, "", has_screen=bool(screen)) for precision in (fp32, int8))

        pairs = [example.pair for example in run.examples()[:COMPARED_PAIRS]]
        expected = np.array([_in_pytorch(run, screen, pair) for pair in pairs])
        gaps = check_gaps(
            float(np.abs(find_references(exact, pairs) - expected).max()),
            float(np.abs(find_references(judge, pairs) - expected).mean()),
            run.settings,
        )
        found = find_references(judge, [Pair(statement, [REFERENCE_TEXT]) for statement in REFERENCE_STATEMENTS])
        references = [
            JudgeReference(REFERENCE_TEXT, statement, *findings)
            for statement, findings in zip(REFERENCE_STATEMENTS, found, strict=True)
        ]
        checksums = {path.name: checksum(path) for path in sorted(int8.iterdir())}
        manifest = JudgeManifest(checksums, references, TRAINING_DATA, gaps)
        write_manifest(manifest, int8)
        card = render("judge-card.md", manifest=manifest, accuracy=gaps, settings=run.settings)
        (int8 / "README.md").write_text(card, encoding="utf-8")
        shutil.copytree(int8, folder, dirs_exist_ok=True)


@torch.no_grad()
def _in_pytorch(run: JudgeRun, screen: Screen | None, pair: Pair) -> list[Finding]:
    """The comparer's finding, and the screen's."""

    def read(piece: Piece) -> Array:
        return np.asarray(run.network.reader(torch.tensor([[START, *piece, END]]))[0])

    def remember(inputs: Mapping[str, Array]) -> list[Array]:
        return [np.asarray(output) for output in Memoriser(run.network.comparer)(torch.from_numpy(inputs["states"]))]

    layout = run.tokenizer.lay_out(pair)
    outputs = screened = remember({"states": join_states(layout, read)[None]})[0]
    if screen:
        memory = join_memories(layout, partial(memorise_piece, remember, read))
        screened = np.asarray(screen(torch.from_numpy(read(layout[-1][0]))[None], torch.from_numpy(memory)))
    return to_findings(np.vstack([outputs, screened]))
