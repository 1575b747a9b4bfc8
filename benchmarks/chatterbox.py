"""Chatterbox's own HiFT module, the reference of the vocoder's tests and benchmarks."""

import functools
import importlib.util
import subprocess
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from environment import CACHE

RELEASE = "chatterbox-tts==0.1.7"
PREFIX = "mel2wav."


@functools.cache
def module(name: str) -> ModuleType:
    """One file of the package. The package itself is not imported, since it needs a whole text-to-speech stack."""
    folder = CACHE / RELEASE.replace("==", "-")
    file = folder / "chatterbox/models/s3gen" / f"{name}.py"
    if not file.exists():
        subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "-t", folder, RELEASE], check=True)
    specification = importlib.util.spec_from_file_location(file.stem, file)
    assert specification and specification.loader
    loaded = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(loaded)
    return loaded


def generator(checkpoint: Path) -> Any:
    from safetensors.torch import load_file

    model = module("hifigan").HiFTGenerator(
        sampling_rate=24000,
        upsample_rates=[8, 5, 3],
        upsample_kernel_sizes=[16, 11, 7],
        source_resblock_kernel_sizes=[7, 7, 11],
        source_resblock_dilation_sizes=[[1, 3, 5]] * 3,
        f0_predictor=module("f0_predictor").ConvRNNF0Predictor(),
    )
    stored = load_file(checkpoint)
    model.load_state_dict({name.removeprefix(PREFIX): stored[name] for name in stored if name.startswith(PREFIX)})
    return model.eval().requires_grad_(False)


def fold_weight_norm(model: Any) -> Any:
    from torch.nn.utils import parametrize

    for layer in list(model.modules()):
        if parametrize.is_parametrized(layer):
            parametrize.remove_parametrizations(layer, "weight")
    return model
