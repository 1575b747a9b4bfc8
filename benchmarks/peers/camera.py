"""A 1080p camera frame becomes the input of timm's MobileNetV2, on one thread. The model's own time is left out.

OpenCV converts only the centre of a YUV frame, and resizes the others before it reorders their channels. INTER_AREA
averages all pixels, as ingot and Pillow do; INTER_LINEAR reads four for each that it writes, and aliases.
"""

import functools
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps

from peers import Bench, Contender
from peers._timm import REPEATS, TIMED_PHOTOS, photos, rms, torch_model
from peers.mobilenet_v2 import CHECKPOINT, weight_file

WIDTH, HEIGHT = 1920, 1080
ROWS, COLUMNS = slice(68, 1012), slice(488, 1432)  # What the model's centre crop keeps, to even pixels.
TO_RGB = {"nv12": cv2.COLOR_YUV2RGB_NV12, "i420": cv2.COLOR_YUV2RGB_I420, "bgra": cv2.COLOR_BGRA2RGB}
INTERPOLATIONS = {"INTER_AREA": cv2.INTER_AREA, "INTER_LINEAR": cv2.INTER_LINEAR}
NORMALISATION = cv2.dnn.Image2BlobParams(
    tuple(1 / (255 * np.array([0.229, 0.224, 0.225]))), (224, 224), tuple(255 * np.array([0.485, 0.456, 0.406]))
)


def frame_of(photo: Path, pixel_format: str) -> np.ndarray:
    rgb = np.array(ImageOps.fit(Image.open(photo).convert("RGB"), (WIDTH, HEIGHT)))
    if pixel_format == "bgra":
        return cv2.cvtColor(rgb, cv2.COLOR_RGB2BGRA)
    frame = cv2.cvtColor(rgb, cv2.COLOR_RGB2YUV_I420)
    if pixel_format == "nv12":
        frame[HEIGHT:] = frame[HEIGHT:].reshape(2, -1).T.reshape(-1, WIDTH).copy()
    return frame


def frames_of(bench: Bench, pixel_format: str) -> list[np.ndarray]:
    return [frame_of(photo, pixel_format) for photo in photos(bench)[:TIMED_PHOTOS]]


def opencv(frame: np.ndarray, pixel_format: str, interpolation: int) -> np.ndarray:
    if pixel_format == "bgra":
        small = cv2.resize(frame[ROWS, COLUMNS], (224, 224), interpolation=interpolation)
        return cv2.dnn.blobFromImageWithParams(cv2.cvtColor(small, cv2.COLOR_BGRA2RGB), NORMALISATION)
    if pixel_format == "nv12":
        pairs = frame[HEIGHT:].reshape(HEIGHT // 2, WIDTH // 2, 2)
        pairs = pairs[ROWS.start // 2 : ROWS.stop // 2, COLUMNS.start // 2 : COLUMNS.stop // 2]
        centre = cv2.cvtColorTwoPlane(frame[ROWS, COLUMNS], pairs, cv2.COLOR_YUV2RGB_NV12)
    else:  # OpenCV takes I420 only as a whole.
        centre = cv2.cvtColor(frame, TO_RGB[pixel_format])[ROWS, COLUMNS]
    return cv2.dnn.blobFromImageWithParams(cv2.resize(centre, (224, 224), interpolation=interpolation), NORMALISATION)


def write_logits(file: Path, bench: Bench) -> None:
    import timm  # PyTorch takes seconds to load, and only the first set-up needs it.
    import torch

    model = torch_model(CHECKPOINT)
    transform = timm.data.create_transform(**timm.data.resolve_model_data_config(model))
    inputs = {}
    for pixel_format, code in TO_RGB.items():
        frames = frames_of(bench, pixel_format)
        inputs[pixel_format] = np.stack([transform(Image.fromarray(cv2.cvtColor(frame, code))) for frame in frames])
        for name, interpolation in INTERPOLATIONS.items():
            inputs[pixel_format + name] = np.concatenate([opencv(each, pixel_format, interpolation) for each in frames])
    np.savez(file, **{key: model(torch.from_numpy(batch)) for key, batch in inputs.items()})


def prepare(bench: Bench) -> None:
    weight_file(bench, "f32")
    bench.cached("logits.npz", lambda file: write_logits(file, bench))


def our_turn(bench: Bench, command: list[object]) -> float:
    results = bench.results("ingot-classify", *command, "--repeat", REPEATS)
    return float(statistics.median(result["prepare_seconds"] for result in results))


def opencv_turn(frames: list[np.ndarray], pixel_format: str, interpolation: int) -> float:
    def seconds(frame: np.ndarray) -> float:
        start = time.perf_counter()
        opencv(frame, pixel_format, interpolation)
        return time.perf_counter() - start

    return statistics.median(statistics.median(map(seconds, [frame] * REPEATS)) for frame in frames)


def contenders(bench: Bench, threads: int) -> Iterator[Contender]:
    if threads != 1:
        return
    cv2.setNumThreads(1)
    logits = np.load(bench.work / "logits.npz")
    for pixel_format in TO_RGB:
        job = f"A 1080p {pixel_format} frame to 224x224; the error is the logits' rms against cvtColor and Pillow"
        frames = frames_of(bench, pixel_format)
        raw = bench.work / f"frames.{pixel_format}"
        np.stack(frames).tofile(raw)
        command: list[object] = ["-m", weight_file(bench, "f32"), "--threads", 1, raw]
        command += ["--format", pixel_format, "--size", f"{WIDTH}x{HEIGHT}"]
        for name, flags in {"ingot": command, "ingot --no-antialias": [*command, "--no-antialias"]}.items():
            bench.run("ingot-classify", *flags, "--logits", bench.work / "ours.npy")
            error = rms(np.load(bench.work / "ours.npy") - logits[pixel_format])
            yield Contender(name, functools.partial(our_turn, bench, flags), error, job)
        for name, interpolation in [] if bench.avx2 else INTERPOLATIONS.items():
            turn = functools.partial(opencv_turn, frames, pixel_format, interpolation)
            yield Contender(f"OpenCV {name}", turn, rms(logits[pixel_format + name] - logits[pixel_format]), job)
