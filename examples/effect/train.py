"""Trains the effect to imitate an overdrive pedal, on notes that it synthesises, and writes effect.safetensors."""

import math
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn

SAMPLE_RATE = 48_000
STEPS = 600


class Effect(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.conv = nn.Conv1d(1, 16, kernel_size=8)
        self.gru = nn.GRU(16, 16, batch_first=True)
        self.out = nn.Linear(16, 1)

    def forward(self, x: Tensor) -> Tensor:  # [batch, time, 1]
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


def pedal(x: Tensor) -> Tensor:
    """Lopsided clipping, then a low-pass tone control."""
    clipped = 0.5 * (torch.tanh(8 * x + 0.3) - math.tanh(0.3))
    tone = [torch.zeros_like(x[:, 0])]
    for sample in clipped.unbind(1):
        tone.append(torch.lerp(tone[-1], sample, 0.3))
    return torch.stack(tone[1:], 1)


def error(effect: Effect, x: Tensor) -> Tensor:
    """The energy of the error over that of the pedal's output."""
    want = pedal(x)
    return (effect(x) - want).square().mean() / want.square().mean()


def main() -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    effect = Effect()
    optimizer = torch.optim.Adam(effect.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, max_lr=0.03, total_steps=STEPS)
    for _ in range(STEPS):
        optimizer.zero_grad()
        error(effect, notes(64, 64)).backward()
        nn.utils.clip_grad_norm_(effect.parameters(), 1)
        optimizer.step()
        schedule.step()
    print(f"error on new, longer notes: {10 * error(effect, notes(64, 4800)).log10().item():.1f} dB")
    save_file(effect.state_dict(), Path(__file__).with_name("effect.safetensors"))


if __name__ == "__main__":
    main()
