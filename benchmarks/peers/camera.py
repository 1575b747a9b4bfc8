"""A 1080p camera frame becomes the input of timm's MobileNetV2, on one thread. The model's own time is left out.

OpenCV converts only the centre of a YUV frame, and resizes the others before it reorders their channels. INTER_AREA
averages all pixels, as ingot and Pillow do; INTER_LINEAR reads four for each that it writes, and aliases.
The error is the logits' rms against OpenCV's conversion followed by Pillow and timm.
"""

import functools
import statistics
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps

from peers import Bench, Contender, Job, seconds_of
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


def ours(bench: Bench, name: str, command: list[object], expected: np.ndarray) -> Contender:
    def turn() -> float:
        results = bench.results("ingot-classify", *command, "--repeat", REPEATS)
        return float(statistics.median(result["prepare_seconds"] for result in results))

    def error() -> float:
        bench.run("ingot-classify", *command, "--logits", bench.work / "ours.npy")
        return rms(np.load(bench.work / "ours.npy") - expected)

    return Contender(name, turn, error)


def job(bench: Bench, pixel_format: str) -> Job:
    logits, frames = np.load(bench.work / "logits.npz"), frames_of(bench, pixel_format)
    expected, raw = logits[pixel_format], bench.work / f"frames.{pixel_format}"
    np.stack(frames).tofile(raw)
    command: list[object] = ["-m", weight_file(bench, "f32"), "--threads", 1, raw]
    command += ["--format", pixel_format, "--size", f"{WIDTH}x{HEIGHT}"]

    def peer(name: str) -> Contender:
        work = functools.partial(opencv, frames[0], pixel_format, INTERPOLATIONS[name])
        return Contender(
            f"OpenCV {name}", lambda: seconds_of(work), lambda: rms(logits[pixel_format + name] - expected)
        )

    contenders = [
        ours(bench, "ingot", command, expected),
        ours(bench, "ingot no antialiasing", [*command, "--no-antialias"], expected),
    ]
    contenders += map(peer, [] if bench.cap else INTERPOLATIONS)
    return Job(f"1080p {pixel_format.upper()} frame to 224×224", contenders)


def jobs(bench: Bench, threads: int) -> Iterator[Job]:
    cv2.setNumThreads(1)
    return (job(bench, pixel_format) for pixel_format in TO_RGB if threads == 1)
