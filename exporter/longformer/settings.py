"""The Longformer's settings. cpu.toml explains them."""

from dataclasses import dataclass
from pathlib import Path

from exporter.scorer.settings import read_over


@dataclass(frozen=True)
class LongformerSettings:
    seed: int
    model: str
    layers: int
    window: int
    reads_lesson: bool
    hides_terms: bool
    dropout: float
    precision: str
    summaries: int
    start_steps: int
    epochs: int
    batch_size: int
    pass_size: int
    learning_rate: float
    checkpoint_steps: int
    fp32_tolerance: float
    int8_tolerance: float


def read_preset(name: str, changes: Path | None) -> LongformerSettings:
    return LongformerSettings(**read_over(Path(__file__).with_name(f"{name}.toml"), changes))
