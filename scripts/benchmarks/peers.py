"""What Précis is timed against. The networks have random weights, which take as long as trained ones."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from transformers import AutoConfig, AutoModelForSequenceClassification, LongformerConfig, LongformerModel, logging

from appliance.inference.encoder import load_tokenizer
from appliance.inference.judge import JUDGE_FOLDER
from appliance.inference.judge_inputs import END, START, JudgeTokenizer, Pair
from appliance.inference.longformer import MOST_TOKENS, Longformer
from appliance.inference.manifest import TOKENIZER
from appliance.inference.pack import DEFAULT_PACK, MODELS
from exporter.judge.settings import read_judge_settings
from exporter.longformer.network import LongformerScorer
from exporter.onnx.graphs import export_longformer, quantise

logging.set_verbosity(logging.ERROR)
Score = Callable[[str, str], object]  # of a summary and its lesson
Weigh = Callable[[Sequence[Pair]], None]
WORDPIECES = load_tokenizer(DEFAULT_PACK / TOKENIZER)
_BASE = {"vocab_size": 50265, "max_position_embeddings": MOST_TOKENS + 2, "attention_window": 512}


def published_pipeline() -> Score:
    """Two Longformer-base models in PyTorch."""
    config = LongformerConfig(**_BASE, num_labels=1)
    models = [AutoModelForSequenceClassification.from_config(config).eval() for _ in ("content", "wording")]

    @torch.inference_mode()
    def score(summary: str, lesson: str) -> None:
        pair = WORDPIECES.encode(summary, lesson)
        input_ids, in_lesson = (torch.tensor([part[:MOST_TOKENS]]) for part in (pair.ids, pair.type_ids))
        for model in models:
            model(input_ids, global_attention_mask=1 - in_lesson)

    score("A first run loads the weights.", "It is not timed.")
    return score


def int8_longformer() -> Score:
    """One two-headed Longformer-base, from our own exporter."""
    with TemporaryDirectory() as folder:
        fp32, int8 = Path(folder, "fp32.onnx"), Path(folder, "int8.onnx")
        export_longformer(LongformerScorer(LongformerModel(LongformerConfig(**_BASE), add_pooling_layer=False)), fp32)
        quantise(fp32, int8)
        longformer = Longformer.open(DEFAULT_PACK / TOKENIZER, int8)
    longformer.score("A first run loads the weights.", "It is not timed.")
    return longformer.score


def pytorch_judge() -> Weigh:
    """The library's DeBERTa, from which the judge's networks were made."""
    config = AutoConfig.from_pretrained(read_judge_settings(None).model)
    network = AutoModelForSequenceClassification.from_config(config).eval()
    tokenizer = JudgeTokenizer(MODELS / JUDGE_FOLDER / "ideas" / TOKENIZER)

    @torch.inference_mode()
    def weigh(pairs: Sequence[Pair]) -> None:
        for layout in map(tokenizer.lay_out, pairs):
            ids = [token for part in layout for piece in (*part, (END,)) for token in piece]
            network(torch.tensor([[START, *ids]]))

    weigh([Pair("A first run loads the weights.", ["It is not timed."])])
    return weigh
