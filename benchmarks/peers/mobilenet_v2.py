"""timm's MobileNetV2 at batch 1.

In its turn, each contender runs the model REPEATS times in a row on each of a few photos; the median counts.
Decoding and resizing are left out on both sides. The peers' int8 is calibrated on every second photo.
"""

import functools
import hashlib
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import snapshot_download
from PIL import Image

from peers import Bench, Contender
from peers._runtimes import Runner, onnx_runtime, open_vino, open_vino_has_bf16

CHECKPOINT = "timm/mobilenetv2_100.ra_in1k"
JOB = "MobileNetV2, one 224x224 image; the error is the logits' rms against PyTorch"
PRECISIONS = ("f32", "16bit")
REPEATS = 31
TIMED_PHOTOS = 3


def photos(bench: Bench) -> list[Path]:
    found = sorted(path for path in (bench.data / "images").glob("*") if path.suffix.lower() in (".jpg", ".png"))
    if not found:
        raise SystemExit(f"no .jpg or .png photos in {bench.data / 'images'}; see --data")
    return found


@functools.cache
def torch_model() -> Any:
    import timm  # PyTorch takes seconds to load, and only the first set-up needs it.

    return timm.create_model(f"hf-hub:{CHECKPOINT}", pretrained=True).eval().requires_grad_(False)


def write_reference(file: Path, paths: list[Path]) -> None:
    import timm

    transform = timm.data.create_transform(**timm.data.resolve_model_data_config(torch_model()))
    inputs = [transform(Image.open(path).convert("RGB"))[None] for path in paths]
    np.savez(file, inputs=np.stack(inputs), logits=np.concatenate([torch_model()(each) for each in inputs]))


def write_onnx(file: Path) -> None:
    import torch

    torch.onnx.export(torch_model(), (torch.zeros(1, 3, 224, 224),), file, input_names=["image"], dynamo=False)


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


def reference(bench: Bench) -> tuple[np.ndarray, np.ndarray]:
    """The photos as the model's input, and their logits."""
    paths = photos(bench)
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]
    stored = np.load(bench.cached(f"reference-{digest}.npz", lambda file: write_reference(file, paths)))
    return stored["inputs"], stored["logits"]


def weight_file(bench: Bench, precision: str) -> Path:
    files = ["config.json", "model.safetensors"]
    folder = bench.cached("timm", lambda to: snapshot_download(CHECKPOINT, local_dir=to, allow_patterns=files))
    return bench.imported(folder, precision)


def prepare(bench: Bench) -> None:
    samples = reference(bench)[0][::2]
    graph = bench.cached("f32.onnx", write_onnx)
    bench.cached("int8.onnx", lambda file: write_onnx_int8(file, graph, samples))
    bench.cached("int8.xml", lambda file: write_openvino_int8(file, graph, samples))
    for precision in PRECISIONS:
        weight_file(bench, precision)


def rms(difference: np.ndarray) -> float:
    return float(np.sqrt(np.mean(difference**2)))


def ours(bench: Bench, threads: int, precision: str, expected: np.ndarray) -> Contender:
    command = ["-m", weight_file(bench, precision), "--threads", threads]
    bench.run("ingot-classify", *command, *photos(bench), "--logits", bench.work / "logits.npy")

    def turn() -> float:
        results = bench.results("ingot-classify", *command, *photos(bench)[:TIMED_PHOTOS], "--repeat", REPEATS)
        return float(statistics.median(result["seconds"] for result in results))

    return Contender(f"ingot {precision}", turn, rms(np.load(bench.work / "logits.npy") - expected), JOB)


def peer(name: str, run: Runner, inputs: np.ndarray, expected: np.ndarray) -> Contender:
    def seconds(image: np.ndarray) -> float:
        start = time.perf_counter()
        run(image)
        return time.perf_counter() - start

    def turn() -> float:
        return statistics.median(statistics.median(map(seconds, [image] * REPEATS)) for image in inputs[:TIMED_PHOTOS])

    return Contender(name, turn, rms(np.concatenate([run(image).copy() for image in inputs]) - expected), JOB)


def contenders(bench: Bench, threads: int) -> Iterator[Contender]:
    inputs, expected = reference(bench)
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
        yield peer(name, run, inputs, expected)
