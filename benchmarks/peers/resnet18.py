"""The tutorial's ResNet-18 at batch 1, without decoding and resizing. The error is the logits' rms against PyTorch."""

import statistics
from collections.abc import Iterator

import numpy as np

from peers import Bench, Contender, Job
from peers._timm import REPEATS, graph_peers, on_photos, onnx_graph, photos, reference, rms, work_of

CHECKPOINT = "timm/resnet18.a1_in1k"


def prepare(bench: Bench) -> None:
    bench.program("ingot-resnet18")
    reference(bench, CHECKPOINT)
    onnx_graph(bench, CHECKPOINT)


def jobs(bench: Bench, threads: int) -> Iterator[Job]:
    inputs, expected = reference(bench, CHECKPOINT)

    def turn() -> float:
        results = bench.results("ingot-resnet18", "--threads", threads, *photos(bench)[:1] * REPEATS)
        return float(statistics.median(result["seconds"] for result in results))

    def error() -> float:
        results = bench.results("ingot-resnet18", "--threads", threads, *photos(bench))
        return rms(np.array([result["logits"] for result in results]) - expected)

    ours = Contender("ingot f32", turn, error, work_of(onnx_graph(bench, CHECKPOINT), "f32"))
    yield Job(
        "ResNet-18 tutorial", [ours, *(on_photos(peer, inputs, expected) for peer in graph_peers(bench, "", threads))]
    )
