"""Records the output of each layer of a PyTorch model, for `ingot::Recording` to compare a port with.

from record_layers import record_layers
record_layers(model.eval(), "recording", x)
"""

import collections
import functools
from pathlib import Path

import numpy as np
import torch


def record_layers(model: torch.nn.Module, folder: str | Path, *inputs: object) -> None:
    """Runs `model(*inputs)` on a batch of one, and writes NAME.npy for each module into a new or empty folder.

    A module's later calls are NAME@1.npy and so on. The model's own are @input.npy and @output.npy.
    """
    if model.training:
        raise ValueError("call model.eval() first: dropout and batch norms differ in training")
    path = Path(folder)
    path.mkdir(parents=True, exist_ok=True)
    if any(path.iterdir()):
        raise FileExistsError(f"{path} is not empty, and an older recording would mix with this one")
    calls: collections.Counter[str] = collections.Counter()

    def write(name: str, value: object) -> None:
        while isinstance(value, tuple | list) and value:  # A GRU or an attention returns more than its output.
            value = value[0]
        if isinstance(value, torch.Tensor):
            suffix = f"@{calls[name]}" if calls[name] else ""
            np.save(path / f"{name}{suffix}.npy", value.detach().cpu().float().contiguous().numpy())
            calls[name] += 1

    def hook(name: str, _module: object, _inputs: object, output: object) -> None:
        write(name or "@output", output)

    handles = [module.register_forward_hook(functools.partial(hook, name)) for name, module in model.named_modules()]
    try:
        write("@input", inputs)
        with torch.no_grad():
            model(*inputs)
    finally:
        for handle in handles:
            handle.remove()
