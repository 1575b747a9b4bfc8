"""ingot-classify against timm's trained MobileNetV2, and torchvision's and transformers' with random weights."""

from pathlib import Path
from typing import Any

import numpy as np
import pytest
import timm
import torch
import torchvision
import transformers
from huggingface_hub import snapshot_download
from PIL import Image, ImageOps
from programs import build_example, import_checkpoint, run, shared
from safetensors.torch import save_file

TIMM = "timm/mobilenetv2_100.ra_in1k"
F32_ERROR = 2e-4
RMS_ERROR_16BIT = 0.01
RMS_ERROR_INT8 = 0.135


@pytest.fixture(scope="module")
def photos() -> list[Path]:
    return sorted(shared("data/images").glob("*.jpg"))


@pytest.fixture(scope="module")
def timm_folder() -> Path:
    return Path(snapshot_download(TIMM, allow_patterns=["config.json", "model.safetensors"]))


@pytest.fixture(scope="module")
def timm_f32(timm_folder: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    return import_checkpoint(timm_folder, tmp_path_factory.mktemp("timm") / "model", "--precision", "f32")


@pytest.fixture(scope="module")
def timm_logits(photos: list[Path]) -> np.ndarray:
    model = timm.create_model(f"hf-hub:{TIMM}", pretrained=True).eval()
    return logits_of(model, batch(timm.data.create_transform(**timm.data.resolve_model_data_config(model)), photos))


def batch(transform: Any, photos: list[Path]) -> torch.Tensor:
    return torch.stack([transform(Image.open(photo).convert("RGB")) for photo in photos])


def logits_of(model: Any, inputs: torch.Tensor) -> np.ndarray:
    with torch.no_grad():
        output = model(inputs)
    return np.asarray(getattr(output, "logits", output))


def classify(weights: Path, images: list[Path], *flags: object, program: str | Path = "ingot-classify") -> np.ndarray:
    output = weights.with_suffix(".npy")
    run(program, "-m", weights, *images, "--logits", output, *flags)
    return np.load(output)


def enliven(model: Any, inputs: torch.Tensor) -> np.ndarray:
    """Gives a new model batch norms like a trained one's, without which its signal dies out; returns its logits."""
    for module in model.modules():
        if isinstance(module, torch.nn.BatchNorm2d):
            torch.nn.init.uniform_(module.weight, 0.5, 1.0)
            torch.nn.init.uniform_(module.bias, 0.2, 1.0)
            module.momentum = 1.0
        elif isinstance(module, torch.nn.Linear):
            torch.nn.init.normal_(module.weight, std=0.1)
            torch.nn.init.normal_(module.bias)
    logits_of(model.train(), inputs)
    logits = logits_of(model.eval(), inputs)
    assert logits.std(axis=0).mean() > 100 * F32_ERROR, "the logits must depend on the photo"
    return logits


def save_transformers(folder: Path, photos: list[Path], size: int, resize: int, **config: object) -> np.ndarray:
    torch.manual_seed(0)
    processor = transformers.MobileNetV2ImageProcessorPil(
        size={"shortest_edge": resize}, crop_size={"height": size, "width": size}
    )
    model = transformers.MobileNetV2ForImageClassification(transformers.MobileNetV2Config(image_size=size, **config))
    logits = enliven(model, batch(lambda image: processor(image, return_tensors="pt").pixel_values[0], photos))
    model.save_pretrained(folder)
    processor.save_pretrained(folder)
    return logits


@pytest.mark.parametrize("threads", [1, 2])
def test_timm_in_f32(timm_f32: Path, photos: list[Path], timm_logits: np.ndarray, threads: int) -> None:
    assert np.abs(classify(timm_f32, photos, "--threads", threads) - timm_logits).max() <= F32_ERROR


@pytest.mark.parametrize("target", ["", "avx2"])
def test_timm_by_default(
    timm_folder: Path,
    photos: list[Path],
    timm_logits: np.ndarray,
    target: str,
    tmp_path: Path,
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    monkeypatch.setenv("INGOT_TARGET", target)
    logits = classify(import_checkpoint(timm_folder, tmp_path / "model"), photos)
    assert np.sqrt(np.mean((logits - timm_logits) ** 2)) <= RMS_ERROR_16BIT


def test_timm_in_int8(timm_folder: Path, photos: list[Path], timm_logits: np.ndarray, tmp_path: Path) -> None:
    logits = classify(import_checkpoint(timm_folder, tmp_path / "model", "--precision", "int8"), photos)
    assert np.sqrt(np.mean((logits - timm_logits) ** 2)) <= RMS_ERROR_INT8


def test_torchvision(photos: list[Path], tmp_path: Path) -> None:
    torch.manual_seed(0)
    model = torchvision.models.mobilenet_v2()
    expected = enliven(model, batch(torchvision.models.MobileNet_V2_Weights.IMAGENET1K_V2.transforms(), photos[::6]))
    save_file(model.state_dict(), tmp_path / "torchvision.safetensors")
    flags = ["--precision", "f32", "--resize", 232]
    weights = import_checkpoint(tmp_path / "torchvision.safetensors", tmp_path / "model", *flags)
    assert np.abs(classify(weights, photos[::6]) - expected).max() <= F32_ERROR


def test_transformers_with_same_padding_and_a_background_class(photos: list[Path], tmp_path: Path) -> None:
    expected = save_transformers(tmp_path / "google", photos[::6], 224, 256, num_labels=1001)
    weights = import_checkpoint(tmp_path / "google", tmp_path / "model", "--precision", "f32")
    assert np.abs(classify(weights, photos[::6]) - expected).max() <= F32_ERROR


def test_another_width_and_size_need_their_own_build(photos: list[Path], tmp_path: Path) -> None:
    expected = save_transformers(tmp_path / "small", photos[::6], 97, 112, num_labels=3, depth_multiplier=0.25)
    weights = import_checkpoint(tmp_path / "small", tmp_path / "model", "--precision", "f32")
    assert "-DCHECKPOINT=" in run("ingot-classify", "-m", weights, photos[0], status=1).stderr
    program = build_example("classify", tmp_path / "small", tmp_path / "build", "--precision f32")
    assert np.abs(classify(weights, photos[::6], program=program) - expected).max() <= F32_ERROR


def save_every_kind_of_image(folder: Path) -> None:
    folder.mkdir()
    noise = np.random.default_rng(0).integers(0, 256, (9, 12, 4), dtype=np.uint8)
    clear = Image.fromarray(noise).resize((301, 230), Image.Resampling.BICUBIC)
    image = clear.convert("RGB")
    for mode in ("RGB", "RGBA", "L", "LA", "P", "1"):
        clear.convert(mode).save(folder / f"{mode}.png")
    image.quantize(13).save(folder / "transparent-palette.png", transparency=2)
    image.resize((1, 1)).save(folder / "dot.png")
    image.resize((1, 400)).save(folder / "line.png")
    for mode in ("RGB", "L", "CMYK"):
        image.convert(mode).save(folder / f"{mode}.JPG")
    Image.merge("CMYK", clear.split()).save(folder / "black-ink.jpg")
    image.save(folder / "progressive.jpg", progressive=True, subsampling=0)
    image.save(folder / "misnamed.png", "JPEG")
    image.resize((8000, 6000), Image.Resampling.NEAREST).save(folder / "large.jpg")
    exif = Image.Exif()
    for exif[0x0112] in range(10):  # The orientation; 0 and 9 mean nothing.
        image.save(folder / f"turned-{exif[0x0112]}.jpg", exif=exif)
        image.save(folder / f"turned-{exif[0x0112]}.png", exif=exif)


def test_images_decode_to_the_pixels_of_pillow(timm_f32: Path, tmp_path: Path) -> None:
    save_every_kind_of_image(tmp_path / "images")
    images = sorted((tmp_path / "images").iterdir())
    plain = [tmp_path / f"{image.name}.ppm" for image in images]
    for image, copy in zip(images, plain, strict=True):
        ImageOps.exif_transpose(Image.open(image)).convert("RGB").save(copy)
    equal = (classify(timm_f32, images) == classify(timm_f32, plain)).all(axis=1)
    assert [image.name for image, same in zip(images, equal, strict=True) if not same] == []


def test_16_bit_png_is_scaled(timm_f32: Path, tmp_path: Path) -> None:
    """Pillow itself clips such a file to white."""
    grey = np.random.default_rng(0).integers(0, 256, (40, 50), dtype=np.uint8)
    Image.fromarray(grey).save(tmp_path / "narrow.png")
    Image.fromarray(grey.astype(np.uint16) * 257).save(tmp_path / "wide.png")
    narrow, wide = classify(timm_f32, [tmp_path / "narrow.png", tmp_path / "wide.png"])
    assert (narrow == wide).all()
