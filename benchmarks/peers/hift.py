"""HiFT on 384 frames, which are 7.68 s of speech.

The peers run the convolutions, the Snakes and the pitch predictor. ingot also runs the source, the STFT and its
inverse, and each of its turns is the first call of a new process.
No peer streams, so our chunks stand beside their one call.
The error is the audio's, relative to that of Chatterbox's module (1e-4 is 80 dB); for it all get the same source.
"""

import functools
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import chatterbox
import numpy as np
from scipy.io import wavfile

from peers import Bench, Contender, Job, MissingError, Peer, Runner, Work
from peers._runtimes import onnx_runtime, open_vino, open_vino_has_bf16, open_vino_model, products_of

FRAMES = 384
CHUNKS = (FRAMES, 50, 10, 1)

warnings.simplefilter("ignore", wavfile.WavFileWarning)  # It does not know libsndfile's padding chunk.


def checkpoint(bench: Bench) -> Path:
    file = bench.data / "hift-standin/model.safetensors"
    if not file.exists():
        raise MissingError(f"no {file}; Chatterbox's s3gen.safetensors will do, with a mel.npy beside it")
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


def ours(bench: Bench, threads: int, chunk: int, expected: np.ndarray, work: Work) -> Contender:
    output = bench.work / "audio.wav"
    command: list[object] = ["-m", bench.imported(checkpoint(bench), "f32"), bench.work / "mel.npy", output]
    command += ["--threads", threads, "--chunk", chunk]

    def error() -> float:
        bench.run("ingot-vocode", *command, "--source", bench.work / "source.npy", "--no-fade-in")
        return relative_error(wavfile.read(output)[1], expected)

    name = "ingot f32" if chunk == FRAMES else f"ingot f32, in chunks of {chunk}"
    return Contender(name, lambda: float(bench.results("ingot-vocode", *command)[0]["seconds"]), error, work)


def synthesize(polar: np.ndarray) -> np.ndarray:
    import torch

    spectrum = torch.polar(*torch.from_numpy(polar[0]).chunk(2))
    return np.asarray(torch.istft(spectrum, 16, 4, window=torch.hann_window(16)).clamp(-0.99, 0.99))


def jobs(bench: Bench, threads: int) -> Iterator[Job]:
    stored, graph = dict(np.load(bench.work / "reference.npz")), bench.work / "f32.onnx"

    def vocode(run: Runner) -> np.ndarray:
        return np.asarray(run(stored["mel"], stored["spectrum"]))

    def error(run: Runner) -> float:
        return relative_error(synthesize(vocode(run)), stored["audio"])

    peers = [Peer("OpenVINO f32", functools.partial(open_vino, graph, threads))]
    if open_vino_has_bf16(bench):
        peers.append(Peer("OpenVINO bf16", functools.partial(open_vino, graph, threads, "bf16")))
    if not bench.cap:
        peers.append(Peer("ONNX Runtime f32", functools.partial(onnx_runtime, graph, threads)))
    work = Work({"f32": sum(count for _, count in products_of(open_vino_model(graph)))})
    contenders = [ours(bench, threads, chunk, stored["audio"], work) for chunk in CHUNKS]
    yield Job(f"HiFT, {FRAMES} frames", contenders + [peer.contender(vocode, error) for peer in peers])
