"""ingot-transcribe against transformers. The tests of full-size models take minutes, and need INGOT_SLOW_TESTS=1."""

import json
import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import soundfile
import torch
import transformers
from huggingface_hub import snapshot_download
from nemo_layout import write_nemo, write_onnx
from programs import build_example, import_checkpoint, run, shared

F32_ERROR = 1e-4
ENGLISH = 0
slow = pytest.mark.skipif(not os.environ.get("INGOT_SLOW_TESTS"), reason="needs INGOT_SLOW_TESTS=1")


@dataclass
class Heard:
    lines: list[dict[str, Any]]
    hidden: np.ndarray
    encoded: np.ndarray


def transcribe(program: str | Path, folder: Path, *arguments: object) -> Heard:
    hidden, encoded = folder / "hidden.npy", folder / "encoded.npy"
    output = run(program, *arguments, "--json", "--hidden", hidden, "--encoded", encoded).stdout
    return Heard([json.loads(line) for line in output.splitlines()], np.load(hidden), np.load(encoded))


def error(got: np.ndarray, want: Any) -> float:
    assert got.shape == want.shape
    return float(np.linalg.norm(got - np.asarray(want)) / np.linalg.norm(want))


def quilter() -> Path:
    return shared("data/speech/libri-1272-128104-0000.wav")


def features_of(extractor: Any, clip: Path) -> Any:
    """Without the last frame of a centred transform, which the extractor marks as invalid."""
    inputs = extractor(soundfile.read(clip, dtype="float32")[0], sampling_rate=16000, return_tensors="pt")
    return inputs.input_features[:, : int(inputs.attention_mask.sum())]


def streaming_frames(model: Any, features: Any, look_ahead: int) -> Any:
    prompt = torch.tensor([ENGLISH])
    return model.get_audio_features(features, prompt_ids=prompt, num_lookahead_tokens=look_ahead).pooler_output[0]


def save_random(model: Any, folder: Path, pieces: list[str]) -> Any:
    """Saves a new model after making its vectors random too: their ones and zeros would hide mistakes."""
    for name, tensor in model.requires_grad_(False).eval().state_dict().items():
        if tensor.is_floating_point() and (tensor.dim() == 1 or ".bias_" in name):
            tensor.add_(torch.empty_like(tensor).uniform_(-0.3, 0.3))
    model.save_pretrained(folder)
    (folder / "tokenizer.json").write_text(json.dumps({"model": {"vocab": {p: i for i, p in enumerate(pieces)}}}))
    return model


@pytest.fixture(scope="module")
def stand_in() -> Any:
    return transformers.AutoModelForRNNT.from_pretrained(shared("data/nemotron-standin")).requires_grad_(False)


@pytest.fixture(scope="module")
def streaming_features() -> Any:
    return features_of(
        transformers.AutoProcessor.from_pretrained(shared("data/nemotron-standin")).feature_extractor, quilter()
    )


def test_ctc_with_biases_and_scaled_input(tmp_path: Path) -> None:
    torch.manual_seed(0)
    encoder = {
        "hidden_size": 96,
        "num_hidden_layers": 2,
        "num_attention_heads": 4,
        "intermediate_size": 200,
        "subsampling_conv_channels": 20,
        "initializer_range": 0.15,
    }
    pieces = [f"\u2581w{index}" for index in range(5)]
    config = transformers.ParakeetCTCConfig(vocab_size=6, pad_token_id=5, encoder_config=encoder)
    model = transformers.ParakeetForCTC(config).requires_grad_(False)
    model = save_random(model, tmp_path / "hub", pieces)
    hidden = model.encoder(features_of(transformers.ParakeetFeatureExtractor(), quilter())).last_hidden_state[0]
    # Centred logits make every token, and blank, win somewhere.
    model.ctc_head.bias.copy_(-model.ctc_head.weight[..., 0] @ hidden.mean(0))
    model.save_pretrained(tmp_path / "hub")
    best = torch.unique_consecutive((hidden @ model.ctc_head.weight[..., 0].T + model.ctc_head.bias).argmax(1)).tolist()
    assert len(set(best)) == 6

    program = build_example("transcribe", tmp_path / "hub", tmp_path / "build", "--precision f32")
    heard = transcribe(program, tmp_path, quilter())
    assert error(heard.hidden, hidden) < F32_ERROR
    assert heard.lines[0]["tokens"] == [token for token in best if token != 5]

    settings = {"preprocessor": {"features": 80}, "encoder": {"att_context_size": [-1, -1]}}
    archive = write_nemo(tmp_path / "ctc.nemo", model, pieces, settings)
    from_hub = import_checkpoint(tmp_path / "hub", tmp_path / "from_hub")
    assert import_checkpoint(archive, tmp_path / "from_nemo").read_bytes() == from_hub.read_bytes()


def test_a_streaming_nemo_archive_imports_as_its_hub_folder_does(stand_in: Any, tmp_path: Path) -> None:
    folder = shared("data/nemotron-standin")
    processor = transformers.AutoProcessor.from_pretrained(folder)
    settings = {
        "preprocessor": {"features": 128, "normalize": "NA"},
        "encoder": {
            "xscaling": False,
            "att_context_size": [[56, 3], [56, 0], [56, 6], [56, 13]],
            "conv_context_size": "causal",
        },
        "model_defaults": {"prompt_dictionary": processor.prompt_dictionary},
    }
    archive = write_nemo(tmp_path / "a.nemo", stand_in, processor.tokenizer.convert_ids_to_tokens(range(512)), settings)
    from_hub = import_checkpoint(folder, tmp_path / "from_hub")
    assert import_checkpoint(archive, tmp_path / "from_nemo").read_bytes() == from_hub.read_bytes()


def test_padded_alignment(stand_in: Any, streaming_features: Any, tmp_path: Path) -> None:
    """It is the model on nine rows of zeros and the mel, without the first two subsampled frames."""
    with stand_in.encoder.subsampling.register_forward_hook(lambda _module, _inputs, frames: frames[:, 2:]):
        want = streaming_frames(stand_in, torch.nn.functional.pad(streaming_features, (0, 0, 9, 0)), 6)
    native = import_checkpoint(shared("data/nemotron-standin"), tmp_path / "native")
    padded = import_checkpoint(native, tmp_path / "padded", "--alignment", "padded")
    flags = (quilter(), "--latency", 560, "--language", "en-US")
    assert error(transcribe("ingot-transcribe", tmp_path, "-m", padded, *flags, "--live", 1).encoded, want) < 0.02
    assert error(transcribe("ingot-transcribe", tmp_path, "-m", native, *flags).encoded[: len(want)], want) > 0.2


@dataclass
class Parakeet:
    folder: Path
    clips: list[Path]
    lines: list[dict[str, Any]]
    hidden: np.ndarray


@pytest.fixture(scope="module")
def parakeet() -> Parakeet:
    folder = Path(snapshot_download("nvidia/parakeet-tdt-0.6b-v3", allow_patterns=["*.json", "model.safetensors"]))
    model = transformers.AutoModelForTDT.from_pretrained(folder).requires_grad_(False)
    processor = transformers.AutoProcessor.from_pretrained(folder)
    clips = [clip for clip in sorted(shared("data/speech").glob("*.wav")) if not re.search("-(ja|zh)-", clip.name)]
    assert len(clips) == 28
    lines, hidden = [], []
    model.encoder.register_forward_hook(lambda _module, _inputs, output: hidden.append(output.last_hidden_state[0]))
    for clip in clips:
        features = features_of(processor.feature_extractor, clip)
        mask = torch.ones(features.shape[:2], dtype=torch.long)
        output = model.generate(
            input_features=features, attention_mask=mask, max_new_tokens=2000, return_dict_in_generate=True
        )
        ids, durations = output.sequences[0], output.durations[0]
        emitted = ids != model.config.blank_token_id
        frames = (durations.cumsum(0) - durations)[emitted]
        lines.append(
            {
                "tokens": ids[emitted].tolist(),
                "frames": frames.tolist(),
                "text": processor.decode(ids, skip_special_tokens=True),
            }
        )
    return Parakeet(folder, clips, lines, np.concatenate(hidden))


def word_edits(text: str, other: str) -> int:
    words, others = (re.findall(r"[\w']+", each.lower()) for each in (text, other))
    costs = list(range(len(others) + 1))
    for word in words:
        before, costs = costs, [costs[0] + 1]
        for at, each in enumerate(others):
            costs.append(min(before[at] + (word != each), before[at + 1] + 1, costs[at] + 1))
    return costs[-1]


@slow
@pytest.mark.parametrize("precision", ["f32", "int8", "int4"])
def test_parakeet(parakeet: Parakeet, precision: str, tmp_path: Path) -> None:
    program = build_example("transcribe", parakeet.folder, tmp_path / "build", f"--precision {precision}")
    heard = transcribe(program, tmp_path, *parakeet.clips)
    shutil.rmtree(tmp_path / "build")
    pairs = list(zip(heard.lines, parakeet.lines, strict=True))
    changed = sum(word_edits(got["text"], want["text"]) for got, want in pairs) / sum(
        len(want["text"].split()) for _, want in pairs
    )
    print(f"{precision}: encoder error {error(heard.hidden, parakeet.hidden):.2g}, {changed:.2%} of words changed")
    assert changed <= 0.02
    if precision == "int8":
        assert error(heard.hidden, parakeet.hidden) <= 0.05
    if precision == "f32":
        assert error(heard.hidden, parakeet.hidden) < F32_ERROR
        assert all(got["tokens"] == want["tokens"] and got["frames"] == want["frames"] for got, want in pairs)


@slow
def test_full_size_streaming_model_and_its_export(streaming_features: Any, tmp_path: Path) -> None:
    """Random weights under the names and shapes of Nemotron 3.5."""
    torch.manual_seed(0)
    encoder = {
        "num_mel_bins": 128,
        "attention_bias": False,
        "convolution_bias": False,
        "scale_input": False,
        "sliding_window": 57,
        "default_num_lookahead_tokens": 6,
        "supported_num_lookahead_tokens": [3, 0, 6, 13],
    }
    config = transformers.AutoConfig.for_model(
        "nemotron3_5_asr", vocab_size=13088, blank_token_id=13087, encoder_config=encoder
    )
    hub = tmp_path / "hub"
    model = save_random(transformers.AutoModelForRNNT.from_config(config), hub, [f"w{index}" for index in range(13087)])
    shutil.copy(shared("data/nemotron-standin/processor_config.json"), hub)

    program = build_example("transcribe", hub, tmp_path / "build", "--precision f32")
    previous = None
    for look_ahead in (0, 3, 6, 13):
        want = streaming_frames(model, streaming_features, look_ahead)
        heard = transcribe(program, tmp_path, quilter(), "--latency", 80 * (look_ahead + 1), "--language", "en-US")
        assert error(heard.encoded, want) < F32_ERROR
        assert previous is None or error(previous, want) > 10 * F32_ERROR, "the mask must matter"
        previous = heard.encoded

    seed = shared("seeds/fastconformer_weights.rs")
    weights = write_onnx(tmp_path / "encoder.onnx", model, seed.read_text())
    exported = import_checkpoint(seed, tmp_path / "exported", "--weights", weights)
    direct = import_checkpoint(hub, tmp_path / "direct", "--alignment", "padded")
    got, want = (transcribe("ingot-transcribe", tmp_path, "-m", file, quilter()).hidden for file in (exported, direct))
    assert got.shape == (74, 1024)
    assert np.array_equal(got, want)
    shutil.rmtree(tmp_path)
