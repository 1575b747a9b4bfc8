"""HiFT on 384 frames, which are 7.68 s of speech.

The peers run the convolutions, the Snakes and the pitch predictor. ingot also runs the source, the STFT and its
inverse, and each of its turns is the first call of a new process. For the error, all get the same source.
"""

import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import chatterbox
import numpy as np
from scipy.io import wavfile

from peers import Bench, Contender
from peers._runtimes import Runner, onnx_runtime, open_vino, open_vino_has_bf16

JOB = "HiFT, 384 frames; the error is the audio's, relative to that of Chatterbox's module (1e-4 is 80 dB)"
FRAMES = 384
CHUNKS = {"ingot": FRAMES, "ingot in chunks of 10": 10}

warnings.simplefilter("ignore", wavfile.WavFileWarning)  # It does not know libsndfile's padding chunk.


def checkpoint(bench: Bench) -> Path:
    file = bench.data / "hift-standin/model.safetensors"
    if not file.exists():
        raise SystemExit(f"no {file}; Chatterbox's s3gen.safetensors will do, with a mel.npy beside it")
    return file


def write_reference(file: Path, bench: Bench) -> None:
    import torch

    torch.manual_seed(0)
    model = chatterbox.generator(checkpoint(bench))
    mel = np.take(np.load(checkpoint(bench).with_name("mel.npy")), range(FRAMES), axis=1, mode="wrap")[None]
    audio, source = model.inference(torch.from_numpy(mel))
    np.save(bench.work / "mel.npy", mel)
    np.save(bench.work / "source.npy", source)
    np.savez(file, mel=mel, spectrum=torch.cat(model._stft(source[0]), dim=1), audio=audio[0])


def write_onnx(file: Path, bench: Bench) -> None:
    import torch

    class Trunk(torch.nn.Module):
        """The makers' `decode` between its two Fourier transforms, which these runtimes do not export well."""

        def __init__(self) -> None:
            super().__init__()
            self.model = chatterbox.fold_weight_norm(chatterbox.generator(checkpoint(bench)))
            self.model._istft = lambda magnitude, phase: torch.cat([magnitude, phase], dim=1)
            self.model.audio_limit = 100.0  # Now the limit of the magnitudes.

        def forward(self, mel: Any, spectrum: Any) -> tuple[Any, Any]:
            self.model._stft = lambda _: spectrum.chunk(2, dim=1)
            return self.model.decode(mel), self.model.f0_predictor(mel)

    stored = np.load(bench.work / "reference.npz")
    inputs = torch.from_numpy(stored["mel"]), torch.from_numpy(stored["spectrum"])
    torch.onnx.export(Trunk(), inputs, file, input_names=["mel", "spectrum"], dynamo=False)


def prepare(bench: Bench) -> None:
    bench.cached("reference.npz", lambda file: write_reference(file, bench))
    bench.cached("f32.onnx", lambda file: write_onnx(file, bench))
    bench.imported(checkpoint(bench), "f32")


def relative_error(audio: np.ndarray, expected: np.ndarray) -> float:
    return float(np.linalg.norm(audio - expected) / np.linalg.norm(expected))


def ours(bench: Bench, threads: int, name: str, expected: np.ndarray) -> Contender:
    output = bench.work / "audio.wav"
    command: list[object] = ["-m", bench.imported(checkpoint(bench), "f32"), bench.work / "mel.npy", output]
    command += ["--threads", threads, "--chunk", CHUNKS[name]]
    bench.run("ingot-vocode", *command, "--source", bench.work / "source.npy", "--no-fade-in")
    error = relative_error(wavfile.read(output)[1], expected)
    return Contender(name, lambda: float(bench.results("ingot-vocode", *command)[0]["seconds"]), error, JOB)


def synthesize(polar: np.ndarray) -> np.ndarray:
    import torch

    spectrum = torch.polar(*torch.from_numpy(polar[0]).chunk(2))
    return np.asarray(torch.istft(spectrum, 16, 4, window=torch.hann_window(16)).clamp(-0.99, 0.99))


def peer(name: str, run: Runner, stored: dict[str, np.ndarray]) -> Contender:
    def turn() -> float:
        start = time.perf_counter()
        run(stored["mel"], stored["spectrum"])
        return time.perf_counter() - start

    audio = synthesize(run(stored["mel"], stored["spectrum"]))
    return Contender(name, turn, relative_error(audio, stored["audio"]), JOB)


def contenders(bench: Bench, threads: int) -> Iterator[Contender]:
    stored = dict(np.load(bench.work / "reference.npz"))
    for name in CHUNKS:
        yield ours(bench, threads, name, stored["audio"])
    graph = bench.work / "f32.onnx"
    yield peer("OpenVINO f32", open_vino(graph, threads), stored)
    if not bench.avx2:
        if open_vino_has_bf16():
            yield peer("OpenVINO bf16", open_vino(graph, threads, "bf16"), stored)
        yield peer("ONNX Runtime f32", onnx_runtime(graph, threads), stored)
