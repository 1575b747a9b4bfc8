"""What timm's image classifiers share: the photos, the reference, the exported graph, and the peers."""

import functools
import hashlib
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from peers import Bench, Contender, MissingError, Peer, Runner, Work
from peers._mobile_runtimes import litert
from peers._runtimes import onnx_runtime, open_vino, open_vino_has_bf16, open_vino_model, products_of

REPEATS = 15
TIMED_PHOTOS = 3


def photos(bench: Bench) -> list[Path]:
    found = sorted(path for path in (bench.data / "images").glob("*") if path.suffix.lower() in (".jpg", ".png"))
    if not found:
        raise MissingError(f"no .jpg or .png photos in {bench.data / 'images'}; see --data")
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


def work_of(graph: Path, precision: str, shape: list[int] | None = None) -> Work:
    """Only layers of one tap are narrowed."""
    counts: Counter[str] = Counter()
    for taps, count in products_of(open_vino_model(graph, shape)):
        counts[precision if taps == 1 else "f32"] += count
    return Work(counts)


def graph_peers(bench: Bench, stem: str, threads: int, shape: list[int] | None = None, **settings: Any) -> list[Peer]:
    """The runtimes for the file `{stem}f32.onnx` and, where they exist, its int8 and LiteRT forms."""
    batch = shape[0] if shape else 1
    vino = functools.partial(open_vino, threads=threads, shape=shape, **settings)
    loaders: dict[str, tuple[str, Callable[[Path], Runner]]] = {
        "OpenVINO f32": ("f32.onnx", vino),
        "OpenVINO int8": ("int8.xml", vino),
    }
    if open_vino_has_bf16(bench):
        loaders["OpenVINO bf16"] = "f32.onnx", functools.partial(vino, precision="bf16")
    for precision in () if bench.cap else ("f32", "int8"):
        loaders[f"ONNX Runtime {precision}"] = (
            f"{precision}.onnx",
            functools.partial(onnx_runtime, threads=threads, batch=batch),
        )
        if batch == 1:
            loaders[f"LiteRT {precision}"] = f"{precision}.tflite", functools.partial(litert, threads=threads)
    files = {name: (bench.work / f"{stem}{file}", load) for name, (file, load) in loaders.items()}
    return [Peer(name, functools.partial(load, file)) for name, (file, load) in files.items() if file.exists()]


def laid_out_for(peer: Peer, images: np.ndarray) -> np.ndarray:
    return np.moveaxis(images, -3, -1).copy() if peer.name.startswith("LiteRT") else images


def on_photos(peer: Peer, inputs: np.ndarray, expected: np.ndarray) -> Contender:
    images = laid_out_for(peer, inputs)

    def error(run: Runner) -> float:
        return rms(np.concatenate([run(image).copy() for image in images]) - expected)

    return peer.contender(lambda run: run(images[0]), error)
