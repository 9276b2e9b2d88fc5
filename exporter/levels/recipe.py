"""How a pack is trained. Each field is an option of `precis-export levels train`."""

from dataclasses import dataclass, field
from typing import Any

BERT = "google-bert/bert-base-uncased"


def _option(default: Any, about: str, least: float = 0) -> Any:
    return field(default=default, metadata={"help": about, "least": least})


@dataclass(frozen=True)
class Recipe:
    teacher: str = _option(BERT, "The model to fine-tune, by hub name or folder: SciBERT, for one.")
    student: str = _option("sentence-transformers/all-MiniLM-L6-v2", "The BERT-type model to distil it to.")
    augmenter: str = _option(BERT, "The masked language model that rewords the training answers.")
    copies: int = _option(5, "Reworded copies of each training answer.")
    draws: int = _option(1, "How many of an answer and its copies each epoch draws.", 1)
    epochs: int = _option(3, "Of the large model.", 1)
    student_epochs: int = _option(4, "Of the small model.", 1)
    learning_rate: float = _option(1e-4, "Of the large model. The small model's is twice this.")
    batch_size: int = _option(10, "Answers in each step.", 1)
    frozen_layers: int = _option(6, "The large model's lowest layers, which are not trained.")
    hold_out: int = _option(4, "One answer in this many is kept out of training, to measure on.", 2)
    seed: int = _option(0, "For every random choice.")
