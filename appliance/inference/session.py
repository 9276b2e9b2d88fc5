"""The one place that opens an ONNX Runtime session."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when the library loads; its own switch comes too late

import onnxruntime

Array = NDArray[Any]
Network = Callable[[Mapping[str, Array]], list[Array]]

MOST_THREADS = 4  # a summary's matrices are too small to share further


def open_network(graph: Path) -> Network:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(len(os.sched_getaffinity(0)), MOST_THREADS)
    options.log_severity_level = 3
    # Idle threads stop spinning when a run ends, and leave the cores to the next network and to the seats.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # The CPU, even on a Jetson: CUDA cannot run dynamic INT8 and gets slower trying.
    session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    return partial(session.run, None)
