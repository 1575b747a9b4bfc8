"""timm's MobileNetV2 at batch 1. The error is the logits' rms against PyTorch.

Decoding and resizing are left out on both sides. The peers' int8 is calibrated on every second photo.
"""

import statistics
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from huggingface_hub import snapshot_download

from peers import Bench, Contender, Job, Peer
from peers._mobile_runtimes import ncnn_net, write_ncnn, write_tflite, write_tflite_int8
from peers._timm import REPEATS, TIMED_PHOTOS, graph_peers, on_photos, onnx_graph, photos, reference, rms, work_of

CHECKPOINT = "timm/mobilenetv2_100.ra_in1k"
JOB = "MobileNetV2, 224×224"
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


def write_other_forms(bench: Bench, stem: str, samples: np.ndarray) -> None:
    graph = bench.work / f"{stem}f32.onnx"
    bench.cached(f"{stem}int8.onnx", lambda file: write_onnx_int8(file, graph, samples))
    bench.cached(f"{stem}int8.xml", lambda file: write_openvino_int8(file, graph, samples))
    flat = bench.cached(f"{stem}f32.tflite", lambda file: write_tflite(file, graph, samples.shape[-1]))
    bench.cached(f"{stem}int8.tflite", lambda file: write_tflite_int8(file, flat, samples))


def checkpoint(bench: Bench) -> Path:
    files = ["config.json", "model.safetensors"]
    return bench.cached("timm", lambda to: snapshot_download(CHECKPOINT, local_dir=to, allow_patterns=files))


def weight_file(bench: Bench, precision: str) -> Path:
    return bench.imported(checkpoint(bench), precision)


def prepare(bench: Bench) -> None:
    samples = reference(bench, CHECKPOINT)[0][::2]
    graph = onnx_graph(bench, CHECKPOINT)
    write_other_forms(bench, "", samples)
    bench.cached("ncnn/model.param", lambda file: write_ncnn(file, graph))
    for precision in PRECISIONS:
        weight_file(bench, precision)


def ours(bench: Bench, threads: int, precision: str, expected: np.ndarray) -> Contender:
    command = ["-m", weight_file(bench, precision), "--threads", threads]

    def turn() -> float:
        results = bench.results("ingot-classify", *command, *photos(bench)[:TIMED_PHOTOS], "--repeat", REPEATS)
        return float(statistics.median(result["seconds"] for result in results))

    def error() -> float:
        bench.run("ingot-classify", *command, *photos(bench), "--logits", bench.work / "logits.npy")
        return rms(np.load(bench.work / "logits.npy") - expected)

    return Contender(f"ingot {precision}", turn, error, work_of(bench.work / "f32.onnx", precision))


def jobs(bench: Bench, threads: int) -> Iterator[Job]:
    inputs, expected = reference(bench, CHECKPOINT)
    contenders = [ours(bench, threads, precision, expected) for precision in PRECISIONS]
    peers = graph_peers(bench, "", threads)
    if not bench.cap:
        peers.append(Peer("ncnn f32", lambda: ncnn_net(bench.work / "ncnn/model.param", threads)))
    yield Job(JOB, contenders + [on_photos(peer, inputs, expected) for peer in peers])
