#!/usr/bin/env python3
"""Measures what `ingot-transcribe --phrases` finds, inserts and costs, with Parakeet TDT and Parakeet CTC.

Build first, with `cmake --workflow --preset test`. The first run installs Piper, downloads 5 GB, and makes the speech.
"""

import argparse
import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

from environment import CACHE, CHECKOUT, python_with
from peers import Bench
from phrase_sets.score import score

MODELS = {"tdt": "nvidia/parakeet-tdt-0.6b-v3", "ctc": "nvidia/parakeet-ctc-0.6b"}
LANGUAGES = {"tdt": ("de", "en", "es", "fr", "pt"), "ctc": ("en",)}
SETS = ("held-out", "real", "tuning")
REAL_NAMES = ["Mashhad", "Fisichella", "Goethe", "Fichte", "Schlegel"]  # those that Parakeet TDT misspells
LONG_LIST = 1000
CLIPS_A_TURN = 15


def synthetic(name: str, bench: Bench) -> tuple[dict[Path, str], list[str]]:
    """Recordings with what they say, and the names in them, which the sentences have in brackets."""
    from phrase_sets.speak import speak

    text = (CHECKOUT / "benchmarks/phrase_sets" / f"{name}.txt").read_text()
    return speak(re.sub(r"[][]", "", text).splitlines(), bench.work / name), re.findall(r"\[(.*?)\]", text)


def real(model: str, bench: Bench) -> tuple[dict[Path, str], list[str]]:
    folder = bench.data / "speech"
    rows = csv.DictReader((folder / "transcripts.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    return {folder / row["file"]: row["text"] for row in rows if row["language"][:2] in LANGUAGES[model]}, REAL_NAMES


def lengthened(names: list[str]) -> list[str]:
    """Adds the last capitalised words of GPT-2's vocabulary. Many are everyday words, which makes a hard test."""
    from huggingface_hub import hf_hub_download

    ids = json.loads(Path(hf_hub_download("openai-community/gpt2", "vocab.json")).read_text("utf-8"))
    words = [piece[1:] for piece in sorted(ids, key=ids.get) if re.fullmatch("\u0120[A-Z][a-z]{4,}", piece)]
    return names + words[len(names) - LONG_LIST :]


def print_rows(
    title: str, said: dict[Path, str], names: list[str], flags: list[object], boost: float, bench: Bench
) -> None:
    """The lists take turns, which spreads any drift in the machine's speed over all of them."""
    lists = [[], names, lengthened(names)]
    results: list[list[dict]] = [[] for _ in lists]
    file = bench.work / "phrases.txt"
    bench.run("ingot-transcribe", *flags, next(iter(said)))  # Reads the weights from the disk.
    for first in range(0, len(said), CLIPS_A_TURN):
        clips = list(said)[first : first + CLIPS_A_TURN]
        for listed, lines in zip(lists, results, strict=True):
            file.write_text("\n".join(listed))
            lines += bench.results("ingot-transcribe", *flags, "--phrases", file, "--boost", boost, *clips)
    seconds = [sum(line["seconds"] for line in lines) for lines in results]
    for listed, lines, spent in zip(lists, results, seconds, strict=True):
        got = score(list(said.values()), [line["text"] for line in lines], names, listed)
        counts = f"{got.found} of {got.said} | {got.false} | {got.word_errors / got.words:.1%} of {got.words}"
        print(f"| {title} | {len(listed)} | {counts} | {spent / seconds[0] - 1:+.0%} |", flush=True)


def main() -> int:
    shared = Path(os.environ.get("INGOT_SHARED_DIR") or CHECKOUT.parent / "shared")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", nargs="+", choices=MODELS, default=list(MODELS))
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS[:2], help="default: held-out real")
    parser.add_argument("--boost", type=float, default=1)
    parser.add_argument("--build", type=Path, default=CHECKOUT / "build", help="ingot's build folder")
    parser.add_argument("--data", type=Path, default=shared / "data", help="a folder with speech/, the real set")
    parser.add_argument("--inside", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if not arguments.inside:
        return subprocess.run([str(python_with("phrases")), __file__, "--inside", *sys.argv[1:]]).returncode
    from huggingface_hub import snapshot_download

    bench = Bench(arguments.build.resolve() / "bin", CACHE / "phrases", arguments.data, cap="")
    bench.work.mkdir(parents=True, exist_ok=True)
    print("| model, set | phrases | names found | inserted falsely | word errors | time |\n" + "| --- " * 6 + "|")
    for model in arguments.models:
        checkpoint = Path(snapshot_download(MODELS[model], allow_patterns=["*.json", "model.safetensors"]))
        flags: list[object] = ["-m", bench.imported(checkpoint, "int8"), "--threads", 1]
        for name in arguments.sets:
            said, names = real(model, bench) if name == "real" else synthetic(name, bench)
            print_rows(f"{model}, {name}", said, names, flags, arguments.boost, bench)
    return 0


if __name__ == "__main__":
    sys.exit(main())
