"""The tutorial's ResNet-18 at batch 1. A turn is the median of many runs on a few photos, without their preparation."""

import statistics
from collections.abc import Iterator

import numpy as np

from peers import Bench, Contender
from peers._runtimes import onnx_runtime, open_vino
from peers._timm import REPEATS, TIMED_PHOTOS, onnx_graph, peer, photos, reference, rms

CHECKPOINT = "timm/resnet18.a1_in1k"
JOB = "ResNet-18, one 224x224 image; the error is the logits' rms against PyTorch"


def prepare(bench: Bench) -> None:
    if not any(bench.programs.glob("ingot-resnet18*")):
        raise SystemExit("there is no ingot-resnet18; build with INGOT_TEST_DOWNLOADS=ON in the environment")
    reference(bench, CHECKPOINT)
    onnx_graph(bench, CHECKPOINT)


def ours(bench: Bench, threads: int, expected: np.ndarray) -> Contender:
    def turn() -> float:
        results = bench.results("ingot-resnet18", "--threads", threads, *photos(bench)[:TIMED_PHOTOS] * REPEATS)
        return float(statistics.median(result["seconds"] for result in results))

    logits = [result["logits"] for result in bench.results("ingot-resnet18", "--threads", threads, *photos(bench))]
    return Contender("ingot f32", turn, rms(np.array(logits) - expected), JOB)


def contenders(bench: Bench, threads: int) -> Iterator[Contender]:
    inputs, expected = reference(bench, CHECKPOINT)
    graph = onnx_graph(bench, CHECKPOINT)
    yield ours(bench, threads, expected)
    yield peer(JOB, "OpenVINO f32", open_vino(graph, threads), inputs, expected)
    if not bench.avx2:
        yield peer(JOB, "ONNX Runtime f32", onnx_runtime(graph, threads), inputs, expected)
