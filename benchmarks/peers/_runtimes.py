"""ONNX Runtime and OpenVINO as plain functions from inputs to the first output."""

import functools
import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import onnxruntime
import openvino

from peers import Bench, Peer, Runner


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


@functools.cache
def core() -> openvino.Core:
    return openvino.Core()


def open_vino_model(graph: Path, shape: list[int] | None = None) -> openvino.Model:
    """`shape` fixes that of the first input."""
    model = core().read_model(graph)
    if shape:
        model.reshape({0: openvino.PartialShape(shape)})
    return model


def open_vino_request(
    graph: Path, threads: int, precision: str, shape: list[int] | None = None, **settings: object
) -> openvino.InferRequest:
    settings |= {"INFERENCE_NUM_THREADS": threads, "INFERENCE_PRECISION_HINT": precision, "PERFORMANCE_HINT": "LATENCY"}
    return core().compile_model(open_vino_model(graph, shape), "CPU", settings).create_infer_request()


def open_vino(graph: Path, threads: int, precision: str = "f32", **options: Any) -> Runner:
    """The result is a view of OpenVINO's own memory, which the next call overwrites."""
    request = open_vino_request(graph, threads, precision, **options)
    return lambda *inputs: request.infer(list(inputs), share_inputs=True, share_outputs=True)[0]


def open_vino_has_bf16(bench: Bench) -> bool:
    return not bench.cap and "BF16" in core().get_property("CPU", "OPTIMIZATION_CAPABILITIES")


def open_vino_int8_peers(bench: Bench, load: Callable[..., Runner]) -> Iterator[Peer]:
    """Activations get a scale for each group of 32 by default; 128 is faster, less accurate, and comes last."""
    best = "bf16" if open_vino_has_bf16(bench) else "f32"
    widest = 32 if bench.cap == "avx2" else 128  # Without VNNI the size changes neither its error nor its time.
    for precision, group in dict.fromkeys([("f32", 32), (best, 32), (best, widest)]):
        loader = functools.partial(load, precision=precision, DYNAMIC_QUANTIZATION_GROUP_SIZE=str(group))
        yield Peer(f"OpenVINO int8 g{group} {precision}", loader, minor=precision != best)


def products_of(model: openvino.Model) -> Iterator[tuple[int, int]]:
    """The taps and the multiply-adds of each convolution and linear layer of a model whose shapes are fixed."""
    for node in model.get_ops():
        kind = node.get_type_name()
        if kind == "MatMul":
            yield 1, math.prod(node.output(0).shape) * list(node.input(0).get_shape())[-1]
        elif "Convolution" in kind:
            # Each weight is used once at each position: of the input if it is transposed, else of the output.
            batch, _, *positions = node.input(0).get_shape() if "Backprop" in kind else node.output(0).shape
            weights = list(node.input(1).get_shape())
            yield math.prod(weights[-len(positions) :]), batch * math.prod(positions) * math.prod(weights)
