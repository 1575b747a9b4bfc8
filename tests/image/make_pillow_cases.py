"""Writes pillow_cases.inc: checksums of what Pillow and torchvision make of the test images of preprocess_test.cpp."""

import zlib
from pathlib import Path

import numpy as np
import PIL
from PIL import Image
from torchvision.transforms.v2 import functional

# 300x600 and 300x601 lie on either side of the shape at which Pillow swaps its two passes.
SIZES = [
    (1, 1), (2, 3), (1, 500), (500, 1), (37, 41), (255, 257), (256, 256), (256, 300), (348, 464), (640, 481),
    (300, 600), (300, 601), (300, 606), (300, 607), (601, 300), (257, 5000), (5000, 257), (1999, 1501), (8000, 6000),
]  # fmt: skip


def noise(width: int, height: int) -> Image.Image:
    """The same pixels as noise_image() in C++."""
    mixed = np.arange(1, width * height * 3 + 1, dtype=np.uint32) * np.uint32(2654435761)
    mixed ^= mixed >> 15
    mixed *= np.uint32(2246822519)
    return Image.fromarray((mixed >> 24).astype(np.uint8).reshape(height, width, 3))


def main() -> None:
    lines = [f"// Made by {Path(__file__).name} with Pillow {PIL.__version__}: width, height, filter, CRC-32."]
    for width, height in SIZES:
        image = noise(width, height)
        for resample in (Image.Resampling.BILINEAR, Image.Resampling.BICUBIC):
            crop = functional.center_crop(functional.resize(image, [256], resample), [224, 224])
            lines.append(f"{{{width}, {height}, Filter::{resample.name.lower()}, {zlib.crc32(crop.tobytes()):#010x}}},")
    Path(__file__).with_name("pillow_cases.inc").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
