"""timm's MobileNetV2 at batch 1.

In its turn, each contender runs the model REPEATS times in a row on each of a few photos; the median counts.
Decoding and resizing are left out on both sides. The peers' int8 is calibrated on every second photo.
"""

import statistics
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from huggingface_hub import snapshot_download

from peers import Bench, Contender
from peers._runtimes import onnx_runtime, open_vino, open_vino_has_bf16
from peers._timm import REPEATS, TIMED_PHOTOS, onnx_graph, peer, photos, reference, rms

CHECKPOINT = "timm/mobilenetv2_100.ra_in1k"
JOB = "MobileNetV2, one 224x224 image; the error is the logits' rms against PyTorch"
PRECISIONS = ("f32", "16bit", "int8")


def write_onnx_int8(file: Path, graph: Path, samples: np.ndarray) -> None:
    from onnxruntime import quantization

    feeds = ({"image": sample} for sample in samples)

    class Reader(quantization.CalibrationDataReader):
        def get_next(self) -> dict[str, np.ndarray] | None:
            return next(feeds, None)

    quantization.quantize_static(graph, file, Reader(), per_channel=True, activation_type=quantization.QuantType.QUInt8)


def write_openvino_int8(file: Path, graph: Path, samples: np.ndarray) -> None:
    import nncf
    import openvino

    model = nncf.quantize(openvino.Core().read_model(graph), nncf.Dataset(list(samples)), subset_size=len(samples))
    openvino.save_model(model, file, compress_to_fp16=False)


def weight_file(bench: Bench, precision: str) -> Path:
    files = ["config.json", "model.safetensors"]
    folder = bench.cached("timm", lambda to: snapshot_download(CHECKPOINT, local_dir=to, allow_patterns=files))
    return bench.imported(folder, precision)


def prepare(bench: Bench) -> None:
    samples = reference(bench, CHECKPOINT)[0][::2]
    graph = onnx_graph(bench, CHECKPOINT)
    bench.cached("int8.onnx", lambda file: write_onnx_int8(file, graph, samples))
    bench.cached("int8.xml", lambda file: write_openvino_int8(file, graph, samples))
    for precision in PRECISIONS:
        weight_file(bench, precision)


def ours(bench: Bench, threads: int, precision: str, expected: np.ndarray) -> Contender:
    command = ["-m", weight_file(bench, precision), "--threads", threads]
    bench.run("ingot-classify", *command, *photos(bench), "--logits", bench.work / "logits.npy")

    def turn() -> float:
        results = bench.results("ingot-classify", *command, *photos(bench)[:TIMED_PHOTOS], "--repeat", REPEATS)
        return float(statistics.median(result["seconds"] for result in results))

    return Contender(f"ingot {precision}", turn, rms(np.load(bench.work / "logits.npy") - expected), JOB)


def contenders(bench: Bench, threads: int) -> Iterator[Contender]:
    inputs, expected = reference(bench, CHECKPOINT)
    for precision in PRECISIONS:
        yield ours(bench, threads, precision, expected)
    runners = {
        "OpenVINO f32": open_vino(bench.work / "f32.onnx", threads),
        "OpenVINO int8": open_vino(bench.work / "int8.xml", threads),
    }
    if not bench.avx2:
        if open_vino_has_bf16():
            runners["OpenVINO bf16"] = open_vino(bench.work / "f32.onnx", threads, "bf16")
        runners["ONNX Runtime f32"] = onnx_runtime(bench.work / "f32.onnx", threads)
        runners["ONNX Runtime int8"] = onnx_runtime(bench.work / "int8.onnx", threads)
    for name, run in runners.items():
        yield peer(JOB, name, run, inputs, expected)
