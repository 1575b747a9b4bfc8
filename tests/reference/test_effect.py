"""ingot-effect against PyTorch."""

import runpy
import subprocess

import numpy as np
import soundfile
import torch
from programs import BUILD, CHECKOUT, shared
from safetensors.torch import load_file
from scipy.signal import resample_poly

SECOND = 48_000
SETTLE_FRAMES = 8192
GLIDE_FRAMES = 256


def test_a_knob_that_moves_during_real_speech() -> None:
    speech = resample_poly(soundfile.read(shared("data/speech/libri-1272-128104-0000.wav"))[0], 3, 1).astype(np.float32)
    values = [0.3, 1, 0, 0.6, 0.9]
    command = [str(BUILD / "bin/ingot-effect"), "--pipe", "--knob", ",".join(map(str, values))]
    got = np.frombuffer(subprocess.run(command, input=speech.tobytes(), capture_output=True, check=True).stdout, "f4")

    # The network settles on silence with the knob at 0, and each turn is a straight line.
    corners = [second * SECOND - 1 + offset for second in range(len(values)) for offset in (0, GLIDE_FRAMES)]
    knob = np.interp(np.arange(len(speech)), corners, np.repeat([0, *values], 2)[1:-1])
    inputs = np.pad(np.stack([speech, knob], 1), ((SETTLE_FRAMES, 0), (0, 0)))
    effect = runpy.run_path(str(CHECKOUT / "examples/effect/train.py"))["Effect"](knobs=1).requires_grad_(False)
    effect.load_state_dict(load_file(CHECKOUT / "examples/effect/knob.safetensors"))
    want = effect(torch.tensor(inputs, dtype=torch.float32)[None])[0, SETTLE_FRAMES:, 0].numpy()
    assert np.abs(got - want).max() < 2e-6
