"""Has three synthetic voices of Piper read sentences."""

import wave
from pathlib import Path

import onnxruntime
from huggingface_hub import hf_hub_download
from piper import PiperVoice

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")


def load(voice: str) -> PiperVoice:
    stem = f"en/{voice.replace('-', '/')}/{voice}"
    model, settings = (hf_hub_download("rhasspy/piper-voices", stem + suffix) for suffix in (".onnx", ".onnx.json"))
    onnxruntime.set_seed(0)  # A voice draws noise.
    return PiperVoice.load(model, settings)


def speak(sentences: list[str], folder: Path) -> dict[Path, str]:
    """Each recording, with what it says. Those of an earlier run are kept if it had the same sentences."""
    script = folder / "sentences.txt"
    is_current = script.exists() and script.read_text().splitlines() == sentences
    folder.mkdir(parents=True, exist_ok=True)
    said: dict[Path, str] = {}
    for name in VOICES:
        clips = {folder / f"{name}-{index}.wav": sentence for index, sentence in enumerate(sentences)}
        said |= clips
        if is_current:
            continue
        voice = load(name)
        for clip, sentence in clips.items():
            with wave.open(str(clip), "wb") as file:
                voice.synthesize_wav(sentence, file)
    script.write_text("\n".join(sentences))
    return said
