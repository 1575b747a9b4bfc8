"""Writes cases.safetensors: two inputs, and for each case a layer's random weights and PyTorch's output, channels last.

A case reads as many of an input's channels as it needs. Weights are stored as f16, to keep the file small.
"""

import zlib
from collections.abc import Callable
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional

Forward = Callable[[Tensor], Tensor]

torch.manual_seed(0)
torch.set_grad_enabled(False)
IMAGE = torch.randn(9, 11, 20)
SEQUENCE = torch.randn(50, 20) * 2
tensors = {"image": IMAGE, "sequence": SEQUENCE}


def layer(name: str, module: nn.Module) -> nn.Module:
    """Gives a module random weights, which depend on its name alone, and stores them."""
    torch.manual_seed(zlib.crc32(name.encode()))
    for key, value in module.state_dict().items():
        if value.is_floating_point():
            drawn = torch.randn_like(value) / (value[0].numel() ** 0.5)
            tensors[f"{name}.{key}"] = (drawn.abs() + 0.1 if key.endswith("running_var") else drawn).half()
            value.copy_(tensors[f"{name}.{key}"])
    return module.eval()


def channels_last(name: str, channels: int, forward: Forward, x: Tensor = SEQUENCE) -> None:
    run = layer(name, forward) if isinstance(forward, nn.Module) else forward
    tensors[f"{name}.output"] = run(x[..., :channels]).contiguous()


def channels_first(name: str, channels: int, forward: Forward, x: Tensor = SEQUENCE) -> None:
    run = layer(name, forward) if isinstance(forward, nn.Module) else forward
    channels_last(name, channels, lambda each: run(each.movedim(-1, 0)[None])[0].movedim(0, -1), x)


def on_image(name: str, channels: int, forward: Forward) -> None:
    channels_first(name, channels, forward, IMAGE)


def conv2d_cases() -> None:
    on_image("conv2d_stem", 3, nn.Conv2d(3, 19, 7, stride=2, padding=3))
    on_image("conv2d_pairs", 5, nn.Conv2d(5, 3, (2, 3), stride=(3, 1), padding=(0, 4), dilation=(2, 3), bias=False))
    on_image("conv2d_same", 2, nn.Conv2d(2, 3, (4, 2), padding="same", dilation=(1, 3)))
    on_image("conv2d_pointwise", 20, nn.Conv2d(20, 3, 1))
    on_image("conv2d_strided_pointwise", 4, nn.Conv2d(4, 3, 1, stride=2))
    on_image("conv2d_winograd", 17, nn.Conv2d(17, 18, 3, padding=1))
    on_image("conv2d_unpadded", 3, nn.Conv2d(3, 2, 3, bias=False))
    on_image("conv2d_groups", 12, nn.Conv2d(12, 36, 3, stride=3, groups=3))
    on_image("conv2d_multiplier", 3, nn.Conv2d(3, 6, 3, stride=2, groups=3))
    on_image("conv2d_depthwise3", 19, nn.Conv2d(19, 19, 3, stride=2, padding=1, groups=19))
    on_image("conv2d_depthwise5", 19, nn.Conv2d(19, 19, (5, 3), stride=2, padding=2, dilation=(1, 2), groups=19))
    on_image("conv2d_reflect", 2, nn.Conv2d(2, 2, 3, padding=(2, 1), padding_mode="reflect"))
    on_image("conv2d_replicate", 2, nn.Conv2d(2, 2, 3, padding=(2, 1), padding_mode="replicate", groups=2))
    on_image("conv2d_circular", 2, nn.Conv2d(2, 2, 3, padding=(2, 1), padding_mode="circular"))
    for name, groups in (("conv2d_residual", 1), ("conv2d_depthwise_residual", 4)):
        block = layer(name, nn.Sequential(nn.Conv2d(4, 4, 3, padding=1, groups=groups), nn.BatchNorm2d(4, eps=0.01)))
        on_image(name, 4, lambda x, block=block: functional.hardswish(x + block(x)))  # type: ignore[misc]


def pooling_cases() -> None:
    on_image("max_pool2d", 19, nn.MaxPool2d(3, stride=2, padding=1))
    on_image("max_pool2d_ceil", 2, nn.MaxPool2d((2, 3), padding=(1, 0), dilation=(1, 2), ceil_mode=True))
    on_image("avg_pool2d", 19, nn.AvgPool2d(2))
    on_image("avg_pool2d_ceil", 2, nn.AvgPool2d((4, 3), stride=(2, 3), padding=1, ceil_mode=True))
    on_image("avg_pool2d_inside", 2, nn.AvgPool2d(3, stride=2, padding=1, count_include_pad=False))
    on_image("adaptive_pool2d", 2, nn.AdaptiveAvgPool2d((4, 13)))
    channels_first("max_pool1d", 2, nn.MaxPool1d(12))
    channels_first("max_pool1d_ceil", 2, nn.MaxPool1d(4, stride=3, padding=2, dilation=2, ceil_mode=True))
    channels_first("avg_pool1d_ceil", 2, nn.AvgPool1d(5, stride=3, padding=1, ceil_mode=True))
    channels_first("avg_pool1d_inside", 2, nn.AvgPool1d(7, stride=1, padding=3, count_include_pad=False))
    channels_first("avg_pool1d_gaps", 2, nn.AvgPool1d(2, stride=5, padding=1, ceil_mode=True))
    channels_first("adaptive_pool1d", 2, nn.AdaptiveAvgPool1d(7))
    channels_first("adaptive_pool1d_mean", 19, nn.AdaptiveAvgPool1d(1))


def norm_cases() -> None:
    on_image("batch_norm2d", 3, nn.BatchNorm2d(3, eps=0.01))
    channels_first("batch_norm1d_plain", 19, nn.BatchNorm1d(19, affine=False))
    channels_last("rms_norm", 19, nn.RMSNorm(19))
    channels_last("rms_norm_plain", 3, nn.RMSNorm(3, eps=0.1, elementwise_affine=False))
    channels_last("layer_norm", 19, nn.LayerNorm(19, eps=0.01))
    on_image("group_norm2d", 6, nn.GroupNorm(2, 6, eps=0.01))
    channels_first("group_norm1d_plain", 19, nn.GroupNorm(19, 19, affine=False))


def activation_cases() -> None:
    names = ("relu", "relu6", "elu", "sigmoid", "tanh", "silu", "gelu", "hardsigmoid", "hardswish", "softplus", "mish")
    for name in names:
        channels_last(name, 3, getattr(functional, name))
    channels_last("gelu_tanh", 3, nn.GELU("tanh"))
    on_image("leaky_relu", 1, nn.LeakyReLU(0.2))
    channels_first("prelu", 19, nn.PReLU(19))
    on_image("prelu_shared", 2, nn.PReLU())
    channels_last("glu", 6, nn.GLU())
    channels_last("swiglu", 6, lambda x: functional.silu(x[:, :3]) * x[:, 3:])
    channels_last("gated_tanh", 6, lambda x: x[:, :3].tanh() * x[:, 3:].sigmoid())
    channels_last("film", 3, lambda x: x * SEQUENCE[0, :3] + SEQUENCE[1, :3])
    channels_last("film_frames", 9, lambda x: x[:, :3] * x[:, 3:6] + x[:, 6:])


def attention_case(name: str, module: nn.MultiheadAttention, hidden: Tensor | None = None) -> None:
    layer(name, module)
    channels_last(name, module.embed_dim, lambda x: module(x, x, x, attn_mask=hidden)[0])


def sequence_cases() -> None:
    age = torch.arange(50)[:, None] - torch.arange(50)
    attention_case("attention", nn.MultiheadAttention(12, 3))
    attention_case("attention_causal", nn.MultiheadAttention(6, 1, bias=False), age < 0)
    attention_case("attention_window", nn.MultiheadAttention(8, 2), (age < 0) | (age > 5))
    channels_last("linear", 20, nn.Linear(20, 3))
    channels_last("linear_no_bias", 3, nn.Linear(3, 17, bias=False))
    tensors["embedding.output"] = layer("embedding", nn.Embedding(7, 5))(torch.tensor([6, 0, 3, 3]))
    for name, lstm in (("lstm", nn.LSTM(3, 5)), ("lstm_stack", nn.LSTM(2, 3, num_layers=2))):
        tensors[f"{name}.output"] = layer(name, lstm)(SEQUENCE[:, : lstm.input_size])[0]
    spectra = torch.stft(SEQUENCE[:, 0], 16, window=torch.hann_window(16), return_complex=True)
    tensors["stft.output"] = torch.view_as_real(spectra.T).flatten(1).contiguous()


def conv1d_cases() -> None:
    channels_first("conv1d_patches", 3, nn.Conv1d(3, 19, 12, stride=12))
    channels_first("conv1d_groups", 6, nn.Conv1d(6, 4, 3, stride=2, padding=3, dilation=2, groups=2, bias=False))
    channels_first("conv1d_same", 2, nn.Conv1d(2, 2, 4, padding="same", padding_mode="replicate"))
    channels_first("conv1d_reflect", 2, nn.Conv1d(2, 2, 5, padding=3, padding_mode="reflect"))
    channels_first("conv1d_depthwise", 3, nn.Conv1d(3, 3, 5, padding=2, groups=3))
    channels_first("transposed", 3, nn.ConvTranspose1d(3, 2, 16, stride=8, padding=4))
    channels_first("transposed_groups", 4, nn.ConvTranspose1d(4, 2, 3, 2, 1, output_padding=1, groups=2, dilation=3))


for cases in (conv2d_cases, pooling_cases, norm_cases, activation_cases, sequence_cases, conv1d_cases):
    cases()
save_file(tensors, Path(__file__).with_name("cases.safetensors"))
