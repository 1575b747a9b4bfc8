"""FastConformer as the graphs that suit ONNX Runtime and OpenVINO best, which the usual exports are not.

Pointwise convolutions are matrix products, so that they get quantised. A streaming step has one product for queries,
keys and values, caches the keys and values themselves, and looks its positions up.
"""

from collections.abc import Sequence
from pathlib import Path

import torch
import transformers
from torch import Tensor, nn
from torch.nn import functional

WIDTH, HEADS, LAYERS, KERNEL, PAST, LONGEST_CHUNK = 1024, 8, 24, 9, 56, 14
HEAD_WIDTH = WIDTH // HEADS


def dense(inputs: int, outputs: int) -> nn.Module:
    return nn.Linear(inputs, outputs, bias=False)


def feed_forward() -> nn.Module:
    return nn.Sequential(nn.LayerNorm(WIDTH), dense(WIDTH, 4 * WIDTH), nn.SiLU(), dense(4 * WIDTH, WIDTH))


class CachedAttention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.LayerNorm(WIDTH), dense(WIDTH, 3 * WIDTH))
        self.join = dense(WIDTH, WIDTH)
        self.content_bias = nn.Parameter(torch.randn(HEADS, 1, HEAD_WIDTH))
        self.position_bias = nn.Parameter(torch.randn(HEADS, 1, HEAD_WIDTH))
        self.positions = nn.Parameter(torch.randn(HEADS, HEAD_WIDTH, PAST + 2 * LONGEST_CHUNK) / HEAD_WIDTH)

    def forward(self, x: Tensor, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        count = x.shape[1]
        queries, new_keys, new_values = self.project(x).reshape(-1, 3, HEADS, HEAD_WIDTH).permute(1, 2, 0, 3)
        keys, values = torch.cat([keys, new_keys], dim=1), torch.cat([values, new_values], dim=1)
        by_distance = (queries + self.position_bias) @ self.positions[:, :, : PAST + 2 * count]
        # Reading rows that are one shorter moves each query's distances under their keys.
        by_key = by_distance.flatten(1)[:, count:].reshape(HEADS, count, -1)[:, :, : PAST + count]
        scores = ((queries + self.content_bias) @ keys.transpose(1, 2) + by_key) / HEAD_WIDTH**0.5
        attended = (scores.softmax(dim=-1) @ values).transpose(0, 1).reshape(1, -1, WIDTH)
        return self.join(attended), keys[:, -PAST:], values[:, -PAST:]


class CachedConvolution(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.gate = nn.Sequential(nn.LayerNorm(WIDTH), dense(WIDTH, 2 * WIDTH), nn.GLU())
        self.depthwise = nn.Conv1d(WIDTH, WIDTH, KERNEL, groups=WIDTH, bias=False)
        self.mix = nn.Sequential(nn.LayerNorm(WIDTH), nn.SiLU(), dense(WIDTH, WIDTH))

    def forward(self, x: Tensor, history: Tensor) -> tuple[Tensor, Tensor]:
        gated = torch.cat([history, self.gate(x).transpose(1, 2)], dim=2)
        return self.mix(self.depthwise(gated).transpose(1, 2)), gated[:, :, 1 - KERNEL :]


class StreamingBlock(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.before, self.after = feed_forward(), feed_forward()
        self.attention, self.convolution, self.norm = CachedAttention(), CachedConvolution(), nn.LayerNorm(WIDTH)

    def forward(self, x: Tensor, keys: Tensor, values: Tensor, history: Tensor) -> tuple[Tensor, ...]:
        x = x + self.before(x) * 0.5
        attended, keys, values = self.attention(x, keys, values)
        x = x + attended
        convolved, history = self.convolution(x, history)
        x = x + convolved
        return self.norm(x + self.after(x) * 0.5), keys, values, history


class StreamingStep(nn.ModuleList):
    """The blocks alone, with random weights."""

    def forward(self, x: Tensor, *caches: Tensor) -> list[Tensor]:
        remaining, updated = iter(caches), []
        for block in self:
            x, *state = block(x, next(remaining), next(remaining), next(remaining))
            updated.extend(state)
        return [x, *updated]


class AsProduct(nn.Module):
    def __init__(self, pointwise: nn.Conv1d) -> None:
        super().__init__()
        self.weight = nn.Parameter(pointwise.weight.squeeze(2))

    def forward(self, x: Tensor) -> Tensor:
        return functional.linear(x.transpose(1, 2), self.weight).transpose(1, 2)


def export(model: nn.Module, inputs: list[Tensor], file: Path) -> None:
    """The second axis of the first input, `x`, is left open, as `time`."""
    model.eval().requires_grad_(False)
    axes = {"x": {1: "time"}}
    torch.onnx.export(model, tuple(inputs), str(file), input_names=["x"], dynamic_axes=axes, dynamo=False)


def write_streaming_step(file: Path, state_shapes: Sequence[tuple[int, ...]]) -> None:
    torch.manual_seed(0)
    inputs = [torch.zeros(shape) for shape in [(1, 7, WIDTH), *state_shapes]]
    export(StreamingStep(StreamingBlock() for _ in range(LAYERS)), inputs, file)


def write_offline_encoder(file: Path, checkpoint: Path) -> None:
    encoder = transformers.AutoModelForTDT.from_pretrained(checkpoint, attn_implementation="eager").encoder
    for layer in encoder.layers:
        for name in ("pointwise_conv1", "pointwise_conv2"):
            setattr(layer.conv, name, AsProduct(getattr(layer.conv, name)))
    export(encoder, [torch.zeros(1, 300, encoder.config.num_mel_bins)], file)
