"""Accuracy with one source left out. This trains four times, and resumes from the checkpoints in runs/."""

from pathlib import Path

from exporter.data.corpus import read_corpus
from exporter.scorer.evaluation import evaluate
from exporter.scorer.settings import read_settings
from exporter.scorer.training import Run
from scripts.benchmarks.measuring import show


def main(data: Path) -> None:
    accuracy = evaluate(Run(read_corpus(data), read_settings(None), Path("runs")))
    show("MCRMSE, INT8, mean of the sources", accuracy["mcrmse"], most=0.5)
    show("  after ten teacher's marks", accuracy["mcrmse_calibrated"], most=0.48)
    show("  INT8 costs", accuracy["mcrmse"] - accuracy["mcrmse_pytorch"], most=0.005)
    rejected = 100 * accuracy["good_rejected"] / accuracy["good_summaries"]
    show("Good summaries within the word limits that a filter rejects", rejected, "%", most=3)
    for way, (_, _, moved) in accuracy["fairness"].items():
        show(f"Content moves: {way}", moved, most=0.15)
