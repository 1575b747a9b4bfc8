"""The tutorial's ResNet-18 against timm's, with trained weights."""

import json
from pathlib import Path

import numpy as np
import pytest
import timm
import torch
from PIL import Image
from programs import BUILD, run, shared

pytestmark = pytest.mark.skipif(not (BUILD / "bin/ingot-resnet18").exists(), reason="needs INGOT_TEST_DOWNLOADS=ON")


def logits_of(images: list[Path], threads: int) -> np.ndarray:
    lines = run("ingot-resnet18", "--json", "--threads", threads, *images).stdout.splitlines()
    return np.array([json.loads(line)["logits"] for line in lines])


def check(images: list[Path]) -> None:
    model = timm.create_model("hf-hub:timm/resnet18.a1_in1k", pretrained=True).eval().requires_grad_(False)
    transform = timm.data.create_transform(**timm.data.resolve_model_data_config(model))
    expected = model(torch.stack([transform(Image.open(image).convert("RGB")) for image in images])).numpy()
    logits = logits_of(images, threads=1)
    assert np.abs(logits - expected).max() < 1e-4
    assert np.array_equal(logits, logits_of(images, threads=2))


def test_photos() -> None:
    check(sorted(shared("data/images").glob("*.jpg"))[::4])


def test_drawn_picture(tmp_path: Path) -> None:
    Image.effect_mandelbrot((400, 300), (-2, -1.2, 1, 1.2), 50).save(tmp_path / "picture.png")
    check([tmp_path / "picture.png"])
