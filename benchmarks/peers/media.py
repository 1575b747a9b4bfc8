"""What comes before a model, on one thread: decoding and resizing a photo, and resampling audio.

The examples decode with libjpeg-turbo, as both peers do. Their time is what a photo adds to a run of ingot-classify
beyond resizing and the model. Our resize gives Pillow's pixels, and also normalises them, which the peers leave out.
soxr's HQ has the pass band of our resampler. Most peers here cannot be capped, so these jobs never are.
"""

import functools
import statistics
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import soxr
from PIL import Image, ImageOps

from peers import Bench, Contender, Job, seconds_of
from peers._timm import REPEATS, photos
from peers.camera import COLUMNS, HEIGHT, ROWS, WIDTH
from peers.mobilenet_v2 import weight_file


def photo(bench: Bench) -> Path:
    return bench.cached(
        "photo.jpg", lambda to: ImageOps.fit(Image.open(photos(bench)[0]), (WIDTH, HEIGHT)).save(to, quality=90)
    )


def prepare(bench: Bench) -> None:
    photo(bench)
    weight_file(bench, "int8")


def classify(bench: Bench, copies: int) -> tuple[float, float]:
    """The seconds outside resizing and the model, and those of one resize."""
    results = []
    command = ["-m", weight_file(bench, "int8"), "--threads", 1, *[photo(bench)] * copies]
    whole = seconds_of(lambda: results.extend(bench.results("ingot-classify", *command)), at_least=0)
    resizes = [result["prepare_seconds"] for result in results]
    return whole - sum(resizes) - sum(result["seconds"] for result in results), statistics.median(resizes)


def photo_jobs(bench: Bench) -> Iterator[Job]:
    file = photo(bench)
    image = Image.open(file).convert("RGB")
    ours = Contender("ingot", lambda: (classify(bench, 1 + REPEATS)[0] - classify(bench, 1)[0]) / REPEATS)
    pillow = Contender("Pillow", lambda: seconds_of(lambda: Image.open(file).load()))
    opencv = Contender("OpenCV", lambda: seconds_of(lambda: cv2.imread(str(file), cv2.IMREAD_COLOR_RGB)))
    yield Job("decoding a 1080p JPEG", [ours, pillow, opencv])

    box = COLUMNS.start, ROWS.start, COLUMNS.stop, ROWS.stop
    ours = Contender("ingot", lambda: classify(bench, REPEATS)[1])
    pillow = Contender("Pillow", lambda: seconds_of(lambda: image.resize((224, 224), Image.Resampling.BICUBIC, box)))
    yield Job("1080p photo to 224×224, bicubic", [ours, pillow, torch_resize(np.array(image.crop(box)))])


def torch_resize(centre: np.ndarray) -> Contender:
    def turn() -> float:
        import torch  # PyTorch takes seconds to load.

        torch.set_num_threads(1)
        pixels = torch.from_numpy(centre)[None].permute(0, 3, 1, 2)
        return seconds_of(lambda: torch.nn.functional.interpolate(pixels, (224, 224), mode="bicubic", antialias=True))

    return Contender("PyTorch", turn)


def resampling_job(bench: Bench, rate: int) -> Job:
    samples = np.random.default_rng(0).uniform(-1, 1, rate).astype(np.float32)
    stream = soxr.ResampleStream(rate, 16000, 1, quality="HQ")
    ours = functools.partial(bench.benchmark_seconds, "audio_benchmark", f"resample_to_16_kilohertz/{rate}")
    theirs = functools.partial(seconds_of, lambda: stream.resample_chunk(samples))
    return Job(f"1 s from {rate / 1000:g} to 16 kHz", [Contender("ingot", ours), Contender("soxr HQ", theirs)])


def jobs(bench: Bench, threads: int) -> Iterator[Job]:
    if threads == 1 and not bench.cap:
        cv2.setNumThreads(1)
        yield from photo_jobs(bench)
        yield from (resampling_job(bench, rate) for rate in (8000, 44100, 48000))
