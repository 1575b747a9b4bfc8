"""ingot-vocode against Chatterbox's own module, and against a Core ML export, on a briefly trained checkpoint."""

import math
import sys
from pathlib import Path
from typing import Any

import chatterbox
import mil
import numpy as np
import pytest
import torch
import transformers
from programs import BUILD, import_checkpoint, run, shared
from safetensors.torch import load_file, save_file
from scipy.io import wavfile
from scipy.signal import resample_poly

pytestmark = pytest.mark.filterwarnings("ignore:Chunk .non-data.", "ignore:Using the model-agnostic default")


@pytest.fixture(scope="module")
def checkpoint() -> Path:
    return shared("data/hift-standin/model.safetensors")


@pytest.fixture(scope="module")
def makers(checkpoint: Path) -> Any:
    return chatterbox.fold_weight_norm(chatterbox.generator(checkpoint))


@pytest.fixture(scope="module")
def weights(checkpoint: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    return import_checkpoint(checkpoint, tmp_path_factory.mktemp("hift") / "hift")


def speech_mel(frames: int) -> np.ndarray:
    return np.take(np.load(shared("data/hift-standin/mel.npy")), range(40, 40 + frames), axis=1, mode="wrap")


def decibels(audio: Any, expected: Any) -> float:
    assert audio.shape == expected.shape
    return 20 * math.log10(np.linalg.norm(expected) / np.linalg.norm(audio - np.asarray(expected)))


def vocode(weights: Path, mel: Any, *flags: object, source: Any = None) -> Any:
    folder = weights.parent
    np.save(folder / "mel.npy", mel)
    if source is not None:
        np.save(folder / "source.npy", source)
        flags = (*flags, "--source", folder / "source.npy")
    run("ingot-vocode", "-m", weights, folder / "mel.npy", folder / "audio.wav", *flags)
    return wavfile.read(folder / "audio.wav")[1]


def ours_and_theirs(makers: Any, weights: Path, mel: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    torch.manual_seed(0)
    theirs, source = makers.inference(torch.from_numpy(mel)[None])
    return vocode(weights, mel, "--no-fade-in", source=source), theirs[0].numpy()


@pytest.mark.parametrize("frames", [1, 2, 19, 20, 21, 383, 385])
def test_any_length(makers: Any, weights: Path, frames: int) -> None:
    assert decibels(*ours_and_theirs(makers, weights, speech_mel(frames))) >= 80


def test_a_loud_mel(makers: Any, weights: Path) -> None:
    assert decibels(*ours_and_theirs(makers, weights, np.full((80, 40), 2, np.float32))) >= 80


def test_a_silent_mel(makers: Any, weights: Path) -> None:
    """Bins of 0.05 cancel to samples of 5e-6 here, so the measure is the rounding of the bins, not the signal."""
    ours, theirs = ours_and_theirs(makers, weights, np.full((80, 40), -11.5, np.float32))
    assert np.abs(ours - theirs).max() < 2e-7


def test_ten_minutes_in_flat_memory(weights: Path) -> None:
    def peak_megabytes(frames: int) -> float:
        np.save(weights.with_name("long.npy"), speech_mel(frames))
        files = [weights, weights.with_name("long.npy"), weights.with_name("long.wav")]
        # A program inherits the peak of the process that starts it, so a small one must do that.
        script = "import os, sys; print(os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)[2].ru_maxrss)"
        return int(run(Path(sys.executable), "-c", script, BUILD / "bin/ingot-vocode", "-m", *files).stdout) / 1e3

    short = peak_megabytes(300)
    mel_megabytes = 30_000 * 80 * 4 / 1e6
    assert peak_megabytes(30_000) - short < 3 * mel_megabytes
    seconds = wavfile.read(weights.with_name("long.wav"))[1].reshape(200, -1)
    assert seconds[-2].std() == pytest.approx(seconds[1].std(), rel=0.1)


def test_every_spelling_of_weight_norm(checkpoint: Path, makers: Any, weights: Path, tmp_path: Path) -> None:
    expected = vocode(weights, speech_mel(30))
    stored = load_file(checkpoint)
    old = {name.replace(chatterbox.PREFIX, "generator."): value for name, value in stored.items()}
    for number, ending in enumerate(["weight_g", "weight_v"]):
        old = {name.replace(f"parametrizations.weight.original{number}", ending): old[name] for name in old}
    torch.save(old, tmp_path / "hift.pt")
    torch.save(makers.state_dict(), tmp_path / "folded.pt")
    for name in ["hift.pt", "folded.pt"]:
        imported = import_checkpoint(tmp_path / name, tmp_path / "model", "--vocoder", "chatterbox")
        assert np.abs(vocode(imported, speech_mel(30)) - expected).max() < 1e-4
    assert "cosyvoice2" in run("ingot", "import", tmp_path, "-o", tmp_path / "model").stdout

    hub = tmp_path / "hub"
    hub.mkdir()
    others = {"flow.conv_pre.weight": torch.ones(3, 2, 1), "tokenizer.window": torch.ones(4)}
    save_file(stored | others, hub / "s3gen.safetensors")
    save_file(others, hub / "t3_cfg.safetensors")
    assert import_checkpoint(hub, tmp_path / "model").read_bytes() == weights.read_bytes()


def core_ml_blobs(text: str, makers: Any) -> dict[str, Any]:
    """The checkpoint under the export's numbering, rounded to f16, and the constants that follow from it, exact."""
    state = {name: value.half().float() for name, value in makers.state_dict().items()}
    values = {f"mel2wav_{name.replace('.', '_')}": value for name, value in state.items()}
    numbered = {f"weight_{2 * layer + 1}": f"f0_predictor.condnet.{2 * layer}" for layer in range(5)}
    numbered |= {"weight_11": "conv_pre", "weight_163": "conv_post"}
    numbered |= {"var_315": "ups.0", "var_1077": "ups.1", "var_1838": "ups.2"}
    for count, (stage, block, unit, layer) in enumerate(np.ndindex(3, 4, 3, 2)):
        place = f"resblocks.{3 * stage + block - 1}" if block else f"source_resblocks.{stage}"
        numbered[f"weight_{2 * count + 15 + 2 * stage}"] = f"{place}.convs{layer + 1}.{unit}"
        values[f"alpha_{2 * count + 1}"] = state[f"{place}.activations{layer + 1}.{unit}.alpha"]
    values |= {name: state[f"{layer}.weight"] for name, layer in numbered.items()}

    window = torch.hann_window(16)
    angles = torch.outer(torch.arange(9.0), torch.arange(16.0)) * (math.pi / 8)
    mirrored = torch.tensor([1.0, *[2.0] * 7, 1.0])[:, None]
    values |= {"wr": window * angles.cos(), "wi": -window * angles.sin(), "const_25": window, "eye": torch.eye(16)}
    values |= {"var_2707": mirrored * angles.cos(), "var_2714": mirrored * angles.sin()}
    values["win_sq"] = window.square()[:, None].expand(16, 46081)
    values["var_2834"] = torch.cat([torch.zeros(480), (1 - torch.linspace(0, math.pi, 480).cos()) / 2])

    blobs: dict[str, Any] = {}
    for name, (shape, _) in mil.blobs(text).items():
        known = values.get(name.removesuffix("_to_fp16"))
        # The only others are the reciprocals, each of which follows its alpha.
        blobs[name] = (1 / (next(reversed(blobs.values())) + 1e-9) if known is None else known).reshape(shape)
    return blobs


def test_a_core_ml_export_given_its_constant_source(makers: Any, tmp_path: Path) -> None:
    export = shared("seeds/hift_model.mil")
    text = export.read_text()
    blobs = core_ml_blobs(text, makers)
    mil.write_weights(tmp_path / "export/weights/weight.bin", text, blobs)
    (tmp_path / "export/model.mil").write_text(text)
    mel = speech_mel(384)
    inputs = {"mel": torch.from_numpy(mel)[None]}

    rounded = {name: blob.half().float() for name, blob in blobs.items()}
    as_written, source = mil.run(text, inputs | rounded, ["audio", "s_cast_fp16"])
    assert source.unique().numel() == 1, "the converter has lost the harmonics"
    audio = vocode(import_checkpoint(tmp_path / "export", tmp_path / "model"), mel, source=source)
    # The export rounds 1/3, 1/alpha and its Fourier basis to f16; ingot computes them.
    thirds = {f"_inversed_input_{number}_y_0_to_fp16": 1 / 3 for number in (83, 135, 189)}
    (exact,) = mil.run(text, inputs | blobs | thirds, ["audio"])
    assert decibels(audio, exact[0]) >= 80
    assert decibels(audio, as_written[0]) >= decibels(exact[0].numpy(), as_written[0]) - 0.1


def transcripts(clips: list[np.ndarray]) -> list[str]:
    name = "nvidia/parakeet-tdt-0.6b-v3"
    processor = transformers.AutoProcessor.from_pretrained(name)
    model = transformers.ParakeetForTDT.from_pretrained(name).eval()
    batches = [processor(resample_poly(clip, 2, 3), sampling_rate=16000, return_tensors="pt") for clip in clips]
    return [processor.batch_decode(model.generate(**each).sequences, skip_special_tokens=True)[0] for each in batches]


def test_parakeet_reads_our_audio_as_it_reads_the_makers(makers: Any, weights: Path, tmp_path: Path) -> None:
    clips = []
    for name in ["libri-1272-128104-0000", "libri-1272-128104-0001", "fleurs-en-000"]:
        recording = shared(f"data/speech/{name}.wav")
        run("ingot-vocode", "-m", weights, recording, tmp_path / "ours.wav")
        samples = resample_poly(wavfile.read(recording)[1] / 32768, 3, 2).astype(np.float32)
        torch.manual_seed(0)
        theirs = makers.inference(chatterbox.module("utils/mel").mel_spectrogram(samples))[0][0]
        clips += [wavfile.read(tmp_path / "ours.wav")[1], theirs.numpy()]
    heard = transcripts(clips)
    assert "Quilter" in heard[0]
    assert heard[0::2] == heard[1::2]
