"""What timm's image classifiers share: the photos, the reference, the exported graph, and the timing of a peer."""

import functools
import hashlib
import statistics
import time
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from peers import Bench, Contender
from peers._runtimes import Runner

REPEATS = 31
TIMED_PHOTOS = 3


def photos(bench: Bench) -> list[Path]:
    found = sorted(path for path in (bench.data / "images").glob("*") if path.suffix.lower() in (".jpg", ".png"))
    if not found:
        raise SystemExit(f"no .jpg or .png photos in {bench.data / 'images'}; see --data")
    return found


@functools.cache
def torch_model(checkpoint: str) -> Any:
    import timm  # PyTorch takes seconds to load, and only the first set-up needs it.

    return timm.create_model(f"hf-hub:{checkpoint}", pretrained=True).eval().requires_grad_(False)


def write_reference(file: Path, checkpoint: str, paths: list[Path]) -> None:
    import timm

    transform = timm.data.create_transform(**timm.data.resolve_model_data_config(torch_model(checkpoint)))
    inputs = [transform(Image.open(path).convert("RGB"))[None] for path in paths]
    np.savez(file, inputs=np.stack(inputs), logits=np.concatenate([torch_model(checkpoint)(each) for each in inputs]))


def onnx_graph(bench: Bench, checkpoint: str) -> Path:
    def write(file: Path) -> None:
        import torch

        image = torch.zeros(1, 3, 224, 224)
        torch.onnx.export(torch_model(checkpoint), (image,), file, input_names=["image"], dynamo=False)

    return bench.cached("f32.onnx", write)


def reference(bench: Bench, checkpoint: str) -> tuple[np.ndarray, np.ndarray]:
    """The photos as the model's input, and their logits."""
    paths = photos(bench)
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]
    stored = np.load(bench.cached(f"reference-{digest}.npz", lambda file: write_reference(file, checkpoint, paths)))
    return stored["inputs"], stored["logits"]


def rms(difference: np.ndarray) -> float:
    return float(np.sqrt(np.mean(difference**2)))


def peer(job: str, name: str, run: Runner, inputs: np.ndarray, expected: np.ndarray) -> Contender:
    def seconds(image: np.ndarray) -> float:
        start = time.perf_counter()
        run(image)
        return time.perf_counter() - start

    def turn() -> float:
        return statistics.median(statistics.median(map(seconds, [image] * REPEATS)) for image in inputs[:TIMED_PHOTOS])

    return Contender(name, turn, rms(np.concatenate([run(image).copy() for image in inputs]) - expected), job)
