"""ONNX Runtime and OpenVINO as plain functions from inputs to the first output."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnxruntime
import openvino

Runner = Callable[..., np.ndarray]


def onnx_session(graph: Path, threads: int, **fixed_axes: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    for axis, size in fixed_axes.items():
        options.add_free_dimension_override_by_name(axis, size)
    options.intra_op_num_threads = threads
    options.log_severity_level = 3  # errors only
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def onnx_runtime(graph: Path, threads: int, **fixed_axes: int) -> Runner:
    session = onnx_session(graph, threads, **fixed_axes)
    names = [each.name for each in session.get_inputs()]
    return lambda *inputs: session.run(None, dict(zip(names, inputs, strict=True)))[0]


def open_vino(graph: Path | openvino.Model, threads: int, precision: str = "f32") -> Runner:
    """The result is a view of OpenVINO's own memory, which the next call overwrites."""
    settings = {"INFERENCE_NUM_THREADS": threads, "INFERENCE_PRECISION_HINT": precision, "PERFORMANCE_HINT": "LATENCY"}
    request = openvino.Core().compile_model(graph, "CPU", settings).create_infer_request()
    return lambda *inputs: request.infer(list(inputs), share_inputs=True, share_outputs=True)[0]


def open_vino_has_bf16() -> bool:
    return "BF16" in openvino.Core().get_property("CPU", "OPTIMIZATION_CAPABILITIES")
