"""Writes denoiser.safetensors: a small causal network with random weights, an input, and PyTorch's output for it."""

from pathlib import Path

import torch
from safetensors.torch import save_file
from torch.nn.functional import pad, relu

torch.manual_seed(0)
network = torch.nn.ModuleDict({"widen": torch.nn.Conv1d(5, 19, 7), "narrow": torch.nn.Conv1d(19, 5, 3, dilation=4)})
x = torch.randn(5, 100)
y = x + network["narrow"](pad(relu(network["widen"](pad(x, (6, 0)))), (8, 0)))
tensors = {**network.state_dict(), "input": x.T.contiguous(), "output": y.detach().T.contiguous()}
save_file(tensors, Path(__file__).with_name("denoiser.safetensors"))
