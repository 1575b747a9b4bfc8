"""Writes recording/: what each layer of examples/effect puts out in PyTorch, for 100 samples."""

import runpy
import shutil
from pathlib import Path

import torch
from safetensors.torch import load_file

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]
training = runpy.run_path(str(CHECKOUT / "examples/effect/train.py"))
record_layers = runpy.run_path(str(CHECKOUT / "tools/record_layers.py"))["record_layers"]

torch.manual_seed(1)
effect = training["Effect"]().eval()
effect.load_state_dict(load_file(CHECKOUT / "examples/effect/effect.safetensors"))
shutil.rmtree(HERE / "recording", ignore_errors=True)
record_layers(effect, HERE / "recording", training["notes"](1, 100))
