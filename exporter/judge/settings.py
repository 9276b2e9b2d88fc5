"""The judge's settings. settings.toml explains them, and holds the defaults."""

from dataclasses import dataclass
from pathlib import Path

from exporter.scorer.settings import read_over


@dataclass(frozen=True)
class JudgeSettings:
    seed: int
    model: str
    start: str
    vocabulary: int
    reader_layers: int
    neurons: int
    learning_rate: float
    screen_passes: int
    screen_neurons: int
    screen_learning_rate: float
    facts: int
    ideas: int
    student_sentences: int
    marked_answers: int
    own_answers: int
    unseen_source: str
    fp32_tolerance: float
    int8_tolerance: float


def read_judge_settings(path: Path | None) -> JudgeSettings:
    return JudgeSettings(**read_over(Path(__file__).with_suffix(".toml"), path))
