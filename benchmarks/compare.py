#!/usr/bin/env python3
"""Times ingot's example programs beside other runtimes, in turns, and prints each one's time, ratio and error.

Build first, with `cmake --workflow --preset test`. The first run installs the peers and exports the models.
"""

import argparse
import importlib
import operator
import os
import pkgutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from environment import CACHE, CHECKOUT, python_with
from peers import Bench, Contender

MODELS = [each.name for each in pkgutil.iter_modules([str(CHECKOUT / "benchmarks/peers")]) if each.name[0] != "_"]
AVX2_CAPS = {"INGOT_TARGET": "avx2", "ONEDNN_MAX_CPU_ISA": "AVX2", "OV_CPU_MAX_ISA": "AVX2"}
SETTLING_SECONDS = 0.1  # Idle threads of the last contender spin for a while, and would slow the next.


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    shared = Path(os.environ.get("INGOT_SHARED_DIR") or CHECKOUT.parent / "shared")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", metavar="MODEL", help=f"any of {', '.join(MODELS)} (default: all)")
    parser.add_argument("--threads", nargs="+", type=positive, default=[1, 2], metavar="N", help="default: 1 2")
    parser.add_argument("--rounds", type=positive, default=5, help="turns for each contender (default: 5)")
    parser.add_argument("--avx2", action="store_true", help="cap both sides at AVX2; drops peers that have no cap")
    parser.add_argument("--prepare", action="store_true", help="install, download and export, but time nothing")
    parser.add_argument("--python", type=Path, help="a Python that has the peers (default: INGOT_PYTHON, or our own)")
    parser.add_argument("--build", type=Path, default=CHECKOUT / "build", help="ingot's build folder")
    parser.add_argument("--data", type=Path, default=shared / "data", help="a folder with images/ and speech/")
    parser.add_argument("--inside", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if unknown := set(arguments.models) - set(MODELS):
        parser.error(f"unknown model {', '.join(sorted(unknown))}; there are {', '.join(MODELS)}")
    if not (arguments.build / "bin").is_dir():
        parser.error(f"no programs in {arguments.build}; run `cmake --workflow --preset test`")
    return arguments


def race(contenders: list[Contender], rounds: int) -> dict[Contender, list[float]]:
    """Taking turns spreads any drift in the machine's speed over all of them."""
    times: dict[Contender, list[float]] = {contender: [] for contender in contenders}
    for _ in range(rounds):
        for contender in contenders:
            time.sleep(SETTLING_SECONDS)
            times[contender].append(contender.turn())
    return times


def print_table(times: dict[Contender, list[float]]) -> None:
    """A ratio is the median over rounds, each of which ran at much the same speed of the machine."""
    ours = [contender for contender in times if contender.name.startswith("ingot")]
    rows = [["", "median ms", "range ms", *(f"time / {each.name}" for each in ours), "error"]]
    for contender, seconds in times.items():
        median = statistics.median(seconds)
        spread = f"{min(seconds) * 1e3:.2f}-{max(seconds) * 1e3:.2f}"
        ratios = [f"{statistics.median(map(operator.truediv, seconds, times[each])):.2f}" for each in ours]
        rows.append([contender.name, f"{median * 1e3:.2f}", spread, *ratios, f"{contender.error:.2g}"])
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    for row in rows:
        print("|", " | ".join(map(str.ljust, row, widths)), "|", flush=True)


def compare(name: str, arguments: argparse.Namespace) -> None:
    model = importlib.import_module(f"peers.{name}")
    bench = Bench(arguments.build.resolve() / "bin", CACHE / "peers" / name, arguments.data, arguments.avx2)
    bench.work.mkdir(parents=True, exist_ok=True)
    model.prepare(bench)
    for threads in [] if arguments.prepare else arguments.threads:
        contenders = list(model.contenders(bench, threads))
        for job in dict.fromkeys(contender.job for contender in contenders):
            print(f"\n{job}. Threads: {threads}{', capped at AVX2' if bench.avx2 else ''}.\n")
            print_table(race([contender for contender in contenders if contender.job == job], arguments.rounds))


def main() -> int:
    arguments = parse_arguments()
    if not arguments.inside:
        command = [str(arguments.python or python_with("peers")), __file__, "--inside", *sys.argv[1:]]
        return subprocess.run(command, env={**os.environ, **(AVX2_CAPS if arguments.avx2 else {})}).returncode
    for name in arguments.models or MODELS:
        compare(name, arguments)
    return 0


if __name__ == "__main__":
    sys.exit(main())
