"""Writes gru.safetensors: GRUs with random weights, each with an input and PyTorch's output for it."""

from pathlib import Path

import torch
from safetensors.torch import save_file
from torch.nn import GRU

torch.manual_seed(0)
cases = {"stacked": GRU(5, 19, num_layers=2), "unbiased": GRU(1, 8, bias=False), "wide": GRU(7, 52)}
tensors: dict[str, torch.Tensor] = {}
for name, gru in cases.items():
    gru.half().float().requires_grad_(False)  # Weights that 16 bits hold keep the file small.
    tensors |= {f"{name}.{key}": value.half() for key, value in gru.state_dict().items()}
    x = torch.randn(30, gru.input_size)
    x[20:23] *= 30  # Saturates the gates.
    tensors |= {f"{name}.input": x, f"{name}.output": gru(x)[0]}
save_file(tensors, Path(__file__).with_name("gru.safetensors"))
