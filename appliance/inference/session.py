"""The one place that opens an ONNX Runtime session."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from appliance.inference.cores import check_cores

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when the library loads; its own switch comes too late
check_cores()

import onnxruntime  # noqa: E402

Array = NDArray[Any]
Network = Callable[[Mapping[str, Array]], list[Array]]

MOST_THREADS = 4  # a summary's matrices are too small to share further
_SMALL_BYTES = 1_000_000  # such a graph has run before a second thread wakes
TENSORRT = "TensorrtExecutionProvider"


def usable_threads() -> int:
    return min(len(os.sched_getaffinity(0)), MOST_THREADS)


def open_network(graph: Path, threads: int | None = None) -> Network:
    return open_network_and_inputs(graph, threads)[0]


def open_network_and_inputs(graph: Path, threads: int | None = None) -> tuple[Network, list[str]]:
    # The CPU, even on a Jetson: CUDA cannot run dynamic INT8 and gets slower trying.
    session = _open(graph, ["CPUExecutionProvider"], threads)
    return partial(session.run, None), [entry.name for entry in session.get_inputs()]


def has_tensorrt() -> bool:
    return TENSORRT in onnxruntime.get_available_providers()


def open_on_tensorrt(graph: Path, shapes: Mapping[str, str], engines: Path) -> Network:
    """For a static graph. `shapes` has its inputs' `min`, `opt` and `max`, so that one engine serves every length."""
    engines.mkdir(parents=True, exist_ok=True)
    settings = {f"trt_profile_{bound}_shapes": shape for bound, shape in shapes.items()}
    settings |= {"trt_int8_enable": "True", "trt_engine_cache_enable": "True", "trt_engine_cache_path": str(engines)}
    session = _open(graph, [(TENSORRT, settings)])
    if TENSORRT not in session.get_providers():  # the library falls back on the CPU without raising
        raise RuntimeError("TensorRT did not start.")
    return partial(session.run, None)


def _open(graph: Path, providers: list[Any], threads: int | None = None) -> Any:
    options = onnxruntime.SessionOptions()
    is_large = graph.stat().st_size > _SMALL_BYTES
    options.intra_op_num_threads = threads or (usable_threads() if is_large else 1)
    options.log_severity_level = 3
    # Idle threads stop spinning when a run ends, and leave the cores to the next network and to the seats.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # Fused, an addition and a layer norm take five times as long as they do apart: a quarter of the encoder's time.
    return onnxruntime.InferenceSession(graph, options, providers, disabled_optimizers={"SkipLayerNormFusion"})
