"""Trains the effect to imitate an overdrive pedal, on notes that it synthesises.

It writes effect.safetensors, for one setting of the pedal, and knob.safetensors, which also takes its drive knob.
"""

import math
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn

SAMPLE_RATE = 48_000


class Effect(nn.Module):
    def __init__(self, knobs: int = 0) -> None:
        super().__init__()
        self.conv = nn.Conv1d(1 + knobs, 16, kernel_size=8)
        self.gru = nn.GRU(16, 16, batch_first=True)
        self.out = nn.Linear(16, 1)

    def forward(self, x: Tensor) -> Tensor:  # [batch, time, 1 + knobs]
        past = nn.functional.pad(x.transpose(1, 2), (7, 0))
        return self.out(self.gru(self.conv(past).tanh().transpose(1, 2))[0])


def notes(count: int, length: int) -> Tensor:
    """Eight harmonics of a pitch from 80 to 1280 Hz, from nearly silent to loud, with a little noise."""
    time = torch.arange(length).view(1, -1, 1) / SAMPLE_RATE
    harmonics = torch.arange(1, 9)
    pitch = 80 * 16 ** torch.rand(count, 1, 1)
    waves = torch.sin(2 * math.pi * (pitch * harmonics * time + torch.rand(count, 1, 8)))
    mix = (waves * torch.rand(count, 1, 8) / harmonics).sum(2, keepdim=True) + 0.02 * torch.randn(count, length, 1)
    return mix * torch.rand(count, 1, 1) ** 2


def played(count: int, length: int, knobs: int) -> Tensor:
    """Notes, and beside them any knob, which moves from one place to another."""
    x = notes(count, length)
    if knobs == 0:
        return x
    start = 1.2 * torch.rand(count, 1, 1) - 0.1
    knob = start + 0.1 * torch.randn(count, 1, 1) * torch.linspace(0, 1, length).view(1, -1, 1)
    return torch.cat([x, knob.clamp(0, 1)], 2)


def pedal(x: Tensor) -> Tensor:
    """Lopsided clipping, then a low-pass tone control. A knob from 0 to 1 sets the gain from 2 to 16."""
    gain = 8 if x.shape[2] == 1 else 2 * 8 ** x[..., 1:]
    x = x[..., :1]
    clipped = 0.5 * (torch.tanh(gain * x + 0.3) - math.tanh(0.3))
    tone = [torch.zeros_like(x[:, 0])]
    for sample in clipped.unbind(1):
        tone.append(torch.lerp(tone[-1], sample, 0.3))
    return torch.stack(tone[1:], 1)


def error(effect: Effect, x: Tensor) -> Tensor:
    """The energy of the error over that of the pedal's output."""
    want = pedal(x)
    return (effect(x) - want).square().mean() / want.square().mean()


def train(name: str, knobs: int, steps: int) -> None:
    torch.manual_seed(0)
    effect = Effect(knobs)
    optimizer = torch.optim.Adam(effect.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, max_lr=0.03, total_steps=steps)
    for _ in range(steps):
        optimizer.zero_grad()
        error(effect, played(64, 64, knobs)).backward()
        nn.utils.clip_grad_norm_(effect.parameters(), 1)
        optimizer.step()
        schedule.step()
    print(f"{name}: error on new, longer notes: {10 * error(effect, played(64, 4800, knobs)).log10().item():.1f} dB")
    save_file(effect.state_dict(), Path(__file__).with_name(name))


def main() -> None:
    torch.set_num_threads(1)
    train("effect.safetensors", knobs=0, steps=600)
    train("knob.safetensors", knobs=1, steps=2000)


if __name__ == "__main__":
    main()
