"""The audio effect of examples/effect on one thread, in blocks of 64 samples. The error is the largest against PyTorch.

ONNX Runtime gets its state through bound buffers, so Python adds one call a block. Given all samples at once it cannot
be an effect, but shows what it would take if calls were free.
"""

import runpy
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from environment import CHECKOUT

from peers import Bench, Contender, Job, seconds_of
from peers._runtimes import onnx_session

SAMPLES = 48_000
BLOCK = 64
SETTLE_SAMPLES = 8192  # The program starts as after this much silence.
REPEATS = 5
STATE_SHAPES = {"past": (1, 1, 7), "hidden": (1, 1, 16)}


def write_graphs(file: Path) -> None:
    import torch  # PyTorch takes seconds to load, and only the first set-up needs it.
    from safetensors.torch import load_file

    training = runpy.run_path(str(CHECKOUT / "examples/effect/train.py"))
    effect = training["Effect"]().eval().requires_grad_(False)
    effect.load_state_dict(load_file(CHECKOUT / "examples/effect/effect.safetensors"))
    effect.gru.batch_first = False  # That is ONNX's own order, which saves it two transpositions.

    class Streaming(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.effect = effect

        def forward(self, x: torch.Tensor, past: torch.Tensor, hidden: torch.Tensor) -> tuple[torch.Tensor, ...]:
            joined = torch.cat([past, x], 2)
            y, hidden = effect.gru(effect.conv(joined).tanh().permute(2, 0, 1), hidden)
            return effect.out(y), joined[:, :, -7:], hidden

    state = [torch.zeros(shape) for shape in STATE_SHAPES.values()]
    names = {"input_names": ["x", *STATE_SHAPES], "output_names": ["y", *(f"next_{name}" for name in STATE_SHAPES)]}
    for block in (BLOCK, SAMPLES):
        inputs = (torch.zeros(1, 1, block), *state)
        torch.onnx.export(Streaming().eval(), inputs, file.with_name(f"{block}.onnx"), dynamo=False, **names)
    effect.gru.batch_first = True
    torch.manual_seed(0)
    x = training["notes"](1, SAMPLES)
    settled = effect(torch.cat([torch.zeros(1, SETTLE_SAMPLES, 1), x], 1))[:, SETTLE_SAMPLES:]
    np.savez(file, x=x.flatten(), y=effect(x).flatten(), settled=settled.flatten())


def prepare(bench: Bench) -> None:
    bench.cached("outputs.npz", write_graphs)


def ours(bench: Bench, x: np.ndarray, expected: np.ndarray) -> Contender:
    def run() -> subprocess.CompletedProcess[bytes]:
        command = [str(bench.program("ingot-effect")), "--pipe"]
        return subprocess.run(command, input=x.tobytes(), capture_output=True, check=True)

    def turn() -> float:
        return statistics.median(float(run().stderr.split()[0]) for _ in range(REPEATS)) * 1e-9 * SAMPLES

    return Contender("ingot f32", turn, lambda: float(np.abs(np.frombuffer(run().stdout, np.float32) - expected).max()))


def peer(name: str, bench: Bench, block: int, x: np.ndarray, expected: np.ndarray) -> Contender:
    session = onnx_session(bench.work / f"{block}.onnx", threads=1)
    y = np.zeros_like(x)
    states = [{key: np.zeros(shape, np.float32) for key, shape in STATE_SHAPES.items()} for _ in range(2)]
    bindings = [session.io_binding() for _ in range(SAMPLES // block)]
    for index, binding in enumerate(bindings):
        inputs = {"x": x.reshape(-1, 1, 1, block)[index], **states[index % 2]}
        outputs = {f"next_{key}": value for key, value in states[1 - index % 2].items()}
        outputs["y"] = y.reshape(-1, block, 1, 1)[index]
        for bind, arrays in ((binding.bind_input, inputs), (binding.bind_output, outputs)):
            for key, array in arrays.items():
                bind(key, "cpu", 0, np.float32, array.shape, array.ctypes.data)

    def run() -> np.ndarray:
        for array in states[0].values():  # The bindings do not keep the arrays alive, but this function does.
            array.fill(0)
        for binding in bindings:
            session.run_with_iobinding(binding)
        return y

    return Contender(name, lambda: seconds_of(run), lambda: float(np.abs(run() - expected).max()))


def jobs(bench: Bench, threads: int) -> Iterator[Job]:
    if threads != 1:
        return
    stored = np.load(bench.work / "outputs.npz")
    x, expected = stored["x"], stored["y"]
    contenders = [ours(bench, x, stored["settled"])]
    if not bench.cap:
        contenders.append(peer("ONNX Runtime f32", bench, BLOCK, x, expected))
        contenders.append(peer("ONNX Runtime f32, all at once", bench, SAMPLES, x, expected))
    yield Job("effect tutorial, 1 s", contenders)
