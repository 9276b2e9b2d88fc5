"""Writes the judge's folder, and proves that its graph does what the PyTorch network does."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from msgspec.structs import replace

from appliance.inference.judge import FILES, GRAPH, Finding, Judge, JudgeManifest, JudgeReference, to_findings
from appliance.inference.manifest import TOKENIZER, checksum, write_manifest
from appliance.inference.session import open_network
from exporter.card import render
from exporter.judge.examples import Example
from exporter.judge.training import JudgeRun, weigh
from exporter.onnx.graphs import export_judge, quantise
from exporter.scorer.packing import check_gaps

COMPARED_CASES = 30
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


def write_judge(run: JudgeRun, folder: Path) -> None:
    """Nothing reaches `folder` unless the graph matches PyTorch."""
    with TemporaryDirectory(dir=run.folder) as scratch:
        fp32, int8 = Path(scratch, GRAPH), Path(scratch, "int8")
        int8.mkdir()
        shutil.copy(run.folder / TOKENIZER, int8)
        export_judge(run.network, fp32)
        quantise(fp32, int8 / GRAPH, "/(dense|query|key|value)|word_embeddings")
        checksums = {name: checksum(int8 / name) for name in FILES}
        manifest = JudgeManifest(checksums, run.network.memory_shape, [], TRAINING_DATA, {})
        exact, judge = (Judge(int8 / TOKENIZER, open_network(graph), manifest) for graph in (fp32, int8 / GRAPH))

        examples = [example for case in run.epochs()[0][:COMPARED_CASES] for example in case[:3]]
        with torch.no_grad():
            expected = np.array([to_findings(weigh(run.network, [run.pair(one)]).numpy())[0] for one in examples])
        gaps = check_gaps(
            float(np.abs(_findings(exact, examples) - expected).max()),
            float(np.abs(_findings(judge, examples) - expected).mean()),
            run.settings,
        )
        found = judge.weigh((statement, [REFERENCE_TEXT]) for statement in REFERENCE_STATEMENTS)
        references = [JudgeReference(REFERENCE_TEXT, *pair) for pair in zip(REFERENCE_STATEMENTS, found, strict=True)]
        manifest = replace(manifest, references=references, accuracy=gaps)
        write_manifest(manifest, int8)
        card = render("judge-card.md", manifest=manifest, accuracy=gaps, settings=run.settings)
        (int8 / "README.md").write_text(card, encoding="utf-8")
        shutil.copytree(int8, folder, dirs_exist_ok=True)


def _findings(judge: Judge, examples: Sequence[Example]) -> list[Finding]:
    return [
        judge.check(one.statement, " ".join(one.texts))
        if one.joined
        else judge.weigh([(one.statement, one.texts)], one.question)[0]
        for one in examples
    ]
