"""The static encoder. No test has a GPU: the CPU's provider stands in for TensorRT's, to try the box's choice."""

import shutil
from dataclasses import replace

import pytest
from click.testing import CliRunner

from appliance.errors import PrecisError
from appliance.inference import session
from appliance.inference.manifest import STATIC_ENCODER, checksum, read_manifest, write_manifest
from appliance.inference.pack import load_pack
from appliance.kinds.sample import SAMPLES
from exporter.cli import static

onnx = pytest.importorskip("onnx")


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("static") / "pack"
    CliRunner().invoke(static, [str(SAMPLES / "bees.md"), "--out", str(folder)], catch_exceptions=False)
    return folder


@pytest.fixture
def provider(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(session, "TENSORRT", "CPUExecutionProvider")


def test_it_has_only_standard_operators_with_fixed_symmetric_scales(pack):
    graph = onnx.load(pack / STATIC_ENCODER).graph
    constants = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
    assert {node.domain for node in graph.node} == {""}
    quantising = [node for node in graph.node if "uantize" in node.op_type]
    assert {node.op_type for node in quantising} == {"QuantizeLinear", "DequantizeLinear"}
    assert all(node.input[1] in constants and not constants[node.input[2]].any() for node in quantising)


def test_without_the_provider_it_is_the_same_pack_on_the_cpu(pack, scorer):
    loaded = load_pack(pack)
    assert (loaded.id, loaded.runs_on) == (scorer.pack_id, "the CPU")


def test_with_the_provider_it_is_used_only_if_it_repeats_the_references(pack, provider, tmp_path):
    assert load_pack(pack).runs_on == "TensorRT"
    copy, manifest = shutil.copytree(pack, tmp_path / "pack"), read_manifest(pack)
    model = onnx.load(copy / STATIC_ENCODER)
    for node in model.graph.node:
        node.op_type = node.op_type.replace("Erf", "Neg")
    for spoilt in (model.SerializeToString(), b"not a graph"):
        (copy / STATIC_ENCODER).write_bytes(spoilt)
        with pytest.raises(PrecisError, match="checksum"):
            load_pack(copy)
        write_manifest(
            replace(manifest, checksums=manifest.checksums | {STATIC_ENCODER: checksum(copy / STATIC_ENCODER)}), copy
        )
        assert load_pack(copy).runs_on == "the CPU"
