"""Adds to a pack an encoder that TensorRT can run: standard operators, and INT8 scales that are fixed (QDQ).

It is rewritten from the pack's own encoder, so the two share their weights and no checkpoint is needed.
"""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import onnx
from onnx import ModelProto, NodeProto, TensorProto, checker, helper, numpy_helper, shape_inference

from appliance.errors import PrecisError
from appliance.inference.encoder import Encoder
from appliance.inference.manifest import ENCODER, STATIC_ENCODER, TOKENIZER, checksum, read_manifest, write_manifest
from appliance.inference.pack import REFERENCE_TOLERANCE, open_pack, reference_gap
from appliance.inference.session import open_network
from appliance.readers.documents.reading import read_document
from appliance.text.passage import Passage

_MASKED = -1e4  # enough to vanish in a softmax, and within half precision


def write_static_pack(base: Path, lessons: Sequence[Path], out: Path) -> float:
    """Nothing reaches `out` unless the new encoder repeats the pack's references."""
    manifest = read_manifest(base)
    with TemporaryDirectory() as scratch:
        graph = Path(scratch, STATIC_ENCODER)
        scales = _calibrate(base / ENCODER, base / TOKENIZER, lessons, graph)
        onnx.save(_Rewriting(onnx.load(base / ENCODER), scales).finish(), graph)
        pack = replace(open_pack(base, manifest), encoder=Encoder(base / TOKENIZER, open_network(graph)))
        if not (gap := reference_gap(pack, manifest)) <= REFERENCE_TOLERANCE:
            raise PrecisError(f"The static encoder misses the references by {gap:.3f}. Name more LESSONS, or others.")
        shutil.copytree(base, out)
        shutil.copy(graph, out)
        checksums = manifest.checksums | {STATIC_ENCODER: checksum(graph)}
        write_manifest(replace(manifest, checksums=checksums), out)
    return gap


def _calibrate(encoder: Path, tokenizer: Path, lessons: Sequence[Path], scratch: Path) -> dict[str, float]:
    """A scale for each value that the dynamic encoder quantises as it goes, from what it is over these lessons."""
    model = onnx.load(encoder)
    names = [node.input[0] for node in model.graph.node if node.op_type == "DynamicQuantizeLinear"]
    outputs = [output.name for output in model.graph.output]
    outputs += [name for name in names if name not in outputs]
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in outputs[len(model.graph.output) :])
    onnx.save(model, scratch)
    network, seen = open_network(scratch), []

    def watched(inputs: Any) -> Any:
        values = dict(zip(outputs, network(inputs), strict=True))
        seen.append([np.abs(values[name]).max() for name in names])
        return list(values.values())[:2]

    paragraphs = [text for lesson in lessons for text in read_document(lesson).paragraphs]
    Encoder(tokenizer, watched).embed([each for text in paragraphs for each in Passage.of(text).sentence_texts])
    return dict(zip(names, np.median(seen, axis=0) / 127, strict=True))  # a rare peak is clipped


class _Rewriting:
    """Spells out ONNX Runtime's fused and dynamic operators, which TensorRT does not know."""

    def __init__(self, model: ModelProto, scales: dict[str, float]) -> None:
        self._model, self._scales = model, scales
        self._weights = {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
        self._makers = {name: node for node in model.graph.node for name in node.output}
        self._nodes: list[NodeProto] = []
        self._values: dict[str, str] = {}

    def finish(self) -> ModelProto:
        old = self._model.graph
        for output in old.output:
            self._nodes.append(helper.make_node("Identity", [self._value(output.name)], [output.name]))
        used = {name for node in self._nodes for name in node.input}
        weights = [numpy_helper.from_array(array, name) for name, array in self._weights.items() if name in used]
        graph = helper.make_graph(self._nodes, "static", old.input, old.output, weights)
        standard = [opset for opset in self._model.opset_import if not opset.domain]
        model = helper.make_model(graph, opset_imports=standard, ir_version=self._model.ir_version)
        checker.check_model(model)
        return shape_inference.infer_shapes(model)

    def _value(self, name: str) -> str:
        """Its name in the new graph. Only what the outputs need is rewritten."""
        if name in self._makers and name not in self._values:
            self._values[name] = self._rewrite(self._makers[name])
        return self._values.get(name, name)

    def _rewrite(self, node: NodeProto) -> str:
        settings = {entry.name: helper.get_attribute_value(entry) for entry in node.attribute}
        given, first = node.input, self._makers.get(node.input[0])
        if node.op_type == "Mul" and first and first.op_type == "Cast":  # it scales a MatMulInteger's result
            return self._product(*self._makers[first.input[0]].input[:2])
        if node.op_type == "QAttention":
            return self._attention(given, settings["num_heads"])
        if node.op_type == "DequantizeLinear" and first:  # the words' table, whose zero point TensorRT would refuse
            table, scale, zero = (self._weights[name] for name in (first.input[0], *given[1:]))
            rows = self._op("Gather", self._constant((table.astype("f") - zero) * scale, "float16"), first.input[1])
            return self._op("Cast", rows, to=TensorProto.FLOAT)
        inputs = [self._value(name) for name in given]
        if node.op_type == "BiasGelu":
            total = self._op("Add", *inputs)
            gate = self._op("Add", self._op("Erf", self._op("Div", total, self._constant(2**0.5))), self._constant(1))
            return self._op("Mul", self._op("Mul", total, gate), self._constant(0.5))
        if node.domain:
            raise PrecisError(f"That pack's encoder has a {node.op_type}, which cannot be made static. Use another.")
        return self._op(node.op_type, *inputs, **settings)

    def _product(self, quantised: str, weights: str) -> str:
        source = self._makers[quantised].input[0]
        value, stem = self._value(source), weights.removesuffix("_quantized")
        scale = self._constant(self._scales[source]), self._constant(0, "int8")
        value = self._op("DequantizeLinear", self._op("QuantizeLinear", value, *scale), *scale)
        return self._op("MatMul", value, self._op("DequantizeLinear", weights, f"{stem}_scale", f"{stem}_zero_point"))

    def _attention(self, given: Sequence[str], heads: int) -> str:
        op, constant, size = self._op, self._constant, len(self._weights[given[2]]) // 3 // heads
        joined = op("Add", self._product(given[0], given[1]), given[2])
        parts = op("Transpose", op("Reshape", joined, constant([0, 0, 3, heads, size], "int64")), perm=[2, 0, 3, 1, 4])
        query, key, value = (op("Gather", parts, constant(index, "int64")) for index in range(3))
        scores = op("Mul", op("MatMul", query, op("Transpose", key, perm=[0, 1, 3, 2])), constant(size**-0.5))
        hidden = op("Mul", op("Sub", constant(1), op("Cast", given[5], to=TensorProto.FLOAT)), constant(_MASKED))
        read = op("MatMul", op("Softmax", op("Add", scores, hidden)), value)
        return op("Reshape", op("Transpose", read, perm=[0, 2, 1, 3]), constant([0, 0, heads * size], "int64"))

    def _op(self, kind: str, *inputs: str, **settings: Any) -> str:
        self._nodes.append(helper.make_node(kind, inputs, [name := f"{kind}_{len(self._nodes)}"], name, **settings))
        return name

    def _constant(self, value: Any, kind: str = "float32") -> str:
        self._weights[name := f"constant_{len(self._weights)}"] = np.asarray(value, kind)
        return name
