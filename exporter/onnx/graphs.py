"""PyTorch modules to ONNX graphs: export with optimum, then fuse and quantise with ONNX Runtime's tools."""

import logging
import re
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.fusion_options import FusionOptions
from onnxruntime.transformers.optimizer import optimize_model
from optimum.exporters.onnx import OnnxConfig
from optimum.exporters.onnx.convert import export_pytorch
from optimum.utils import NormalizedTextConfig

from appliance.errors import PrecisError
from appliance.inference.token_marks import MARKS
from appliance.summary.scoring.features import TOKEN_FEATURES
from exporter.judge.network import Comparer, Memoriser, Reader, Screen
from exporter.longformer.network import LongformerScorer
from exporter.scorer.networks import ScorerNetwork, SentenceEncoder, Tagger

OPSET = 17
_LARGE_NODES = r"Attention|/(layer\b|dense|query|key|value)|word_embeddings"
Axes = dict[str, dict[int, str]]
_TOKENS, _WORDS, _MEMORY = {1: "tokens"}, {0: "words"}, {4: "text"}


class _Signature(OnnxConfig):  # type: ignore[misc]
    """Tells optimum the inputs and outputs of a module that is not one of its stock models."""

    NORMALIZED_CONFIG_CLASS = NormalizedTextConfig
    inputs: Axes = {}  # noqa: RUF012
    outputs: Axes = {}  # noqa: RUF012

    def __init__(self, module: Any, examples: Mapping[str, torch.Tensor], inputs: Axes, outputs: Axes) -> None:
        super().__init__(module.config)
        self.examples, self.inputs, self.outputs = examples, inputs, outputs

    def generate_dummy_inputs(self, *_: Any, **__: Any) -> dict[str, torch.Tensor]:
        return dict(self.examples)


def export_encoder(encoder: SentenceEncoder, path: Path) -> None:
    ones = torch.ones(1, 8, dtype=torch.int64)
    examples = {"input_ids": ones, "position_ids": ones.cumsum(1), "attention_mask": ones.int()}
    _export(encoder, examples, dict.fromkeys(examples, _TOKENS), {"outputs": _TOKENS, "states": _TOKENS}, path)
    graph = _fuse(encoder, path, attentions=encoder.config.num_hidden_layers)
    # The fuser knows only masks of a row for each text. The fused operator also takes a row for each token.
    mask = next(entry for entry in graph.graph.input if entry.name == "attention_mask")
    mask.type.tensor_type.shape.dim.add(dim_param="tokens")
    onnx.save(graph, path)


def export_scorer(scorer: ScorerNetwork, path: Path) -> None:
    examples = {
        "states": torch.zeros(1, 8, scorer.config.hidden_size),
        "marks": torch.zeros(1, 8, TOKEN_FEATURES),
        "features": torch.zeros(1, len(scorer.features)),
    }
    _export(scorer, examples, {"states": _TOKENS, "marks": _TOKENS, "features": {}}, {"prediction": {}}, path)


def export_tagger(tagger: Tagger, path: Path) -> None:
    examples = {"states": torch.zeros(8, tagger.config.hidden_size)}
    _export(tagger, examples, {"states": _WORDS}, {"classes": _WORDS, "termness": _WORDS}, path)


def export_longformer(scorer: LongformerScorer, path: Path) -> None:
    examples = {"summary_ids": torch.full((1, 8), 5), "marks": torch.zeros(1, 8, MARKS)}
    examples |= {"lesson_ids": torch.full((1, 12), 5)} if "lesson_ids" in scorer.inputs else {}
    axes = {name: {1: "lesson" if name == "lesson_ids" else "summary"} for name in examples}
    _export(scorer, examples, axes, {"scores": {}}, path)
    onnx.save(_fuse(scorer, path, attentions=0), path)


def export_reader(reader: Reader, path: Path) -> None:
    _export(reader, {"input_ids": torch.full((1, 8), 5)}, {"input_ids": _TOKENS}, {"states": _TOKENS}, path)


def export_comparer(comparer: Comparer | Memoriser, path: Path) -> None:
    examples = {"states": torch.zeros(1, 8, comparer.config.hidden_size).half()}
    outputs: Axes = {"findings": {}, "memory": _MEMORY} if isinstance(comparer, Memoriser) else {"findings": {}}
    _export(comparer, examples, {"states": _TOKENS}, outputs, path)


def export_screen(screen: Screen, path: Path) -> None:
    width, heads = screen.config.hidden_size, screen.config.num_attention_heads
    memory = torch.zeros(len(screen.comparer.layers), 2, 1, heads, 12, width // heads)
    examples = {"states": torch.zeros(1, 8, width).half(), "memory": memory.half()}
    _export(screen, examples, {"states": _TOKENS, "memory": _MEMORY}, {"findings": {}}, path)


def quantise(source: Path, target: Path) -> None:
    """The transformer layers and the embeddings. The heads are tiny, and stay exact."""
    large = [node.name for node in onnx.load(source).graph.node if re.search(_LARGE_NODES, node.name)]
    logging.getLogger().addFilter(_not_advice_to_preprocess)
    quantize_dynamic(
        source,
        target,
        op_types_to_quantize=["MatMul", "Attention", "Gather"],
        nodes_to_quantize=[*large, *(f"{name}_MatMul" for name in large)],  # as it renames each Gemm
        per_channel=True,
        reduce_range=True,  # seven-bit weights: with eight, sums saturate on x86 without VNNI
        weight_type=QuantType.QInt8,
        extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
    )


def _not_advice_to_preprocess(record: logging.LogRecord) -> bool:
    return "pre-processing" not in record.getMessage()  # the fuser has done that


def _export(module: Any, examples: Mapping[str, torch.Tensor], inputs: Axes, outputs: Axes, path: Path) -> None:
    with warnings.catch_warnings():
        # The tracer warns of all that could go wrong. The comparison with PyTorch shows whether any did.
        warnings.simplefilter("ignore")
        export_pytorch(module, _Signature(module, examples, inputs, outputs), OPSET, path)


def _fuse(module: Any, path: Path, attentions: int) -> onnx.ModelProto:
    options = FusionOptions("bert")
    options.enable_embed_layer_norm = False  # it would number the positions itself
    options.enable_skip_layer_norm = False  # the box turns it off too, as the fused operator is the slower
    options.use_raw_attention_mask()
    config = module.config
    fused = optimize_model(str(path), "bert", config.num_attention_heads, config.hidden_size, options, opt_level=0)
    if (count := fused.get_fused_operator_statistics()["Attention"]) != attentions:
        raise PrecisError(f"Only {count} of {attentions} attention layers could be fused. Use a BERT-type encoder.")
    fused.save_model_to_file(str(path))
    return onnx.load(path)
