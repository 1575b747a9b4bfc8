#!/usr/bin/env python3
"""Compiles the kernels for AArch64, and prints what llvm-mca predicts for each one's inner loop on a Cortex-A76.

It needs Debian's g++-aarch64-linux-gnu and llvm-22, and a configured build for the headers of our dependencies.
"""

import argparse
import json
import re
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path

# LLVM models the Cortex-A76 as an A57. The Neoverse N1 is the same core as the A76, which decodes four a cycle.
MCA = ["llvm-mca-22", "-mtriple=aarch64", "-mcpu=neoverse-n1", "-dispatch=4", "-iterations=100"]
# The cycles for which an instruction occupies all the multipliers that can run it.
MULTIPLIES = {"fmla": 0.5, "fmls": 0.5, "fmul": 0.5, "sdot": 0.5, "smlal": 1, "smlal2": 1, "smull": 1, "mla": 2}
FUNCTION = re.compile(r"^(\S[^\n]*::simd::[^\n]*):\n(.*?)\.cfi_endproc", re.DOTALL | re.MULTILINE)
INNER_LOOP = re.compile(r"^(\.L\d+):\n(?=((?:(?!^\.L\d+:).)*?\t(?:b\w\w|cbn?z)\t[^\n]*\1\n))", re.DOTALL | re.MULTILINE)


def output_of(command: list[str], text: str = "") -> str:
    return subprocess.run(command, input=text, text=True, stdout=subprocess.PIPE, check=True).stdout


def assembly_of(unit: dict[str, str]) -> str:
    words = shlex.split(unit["command"])
    folders = [
        word for index, word in enumerate(words) if word[:2] == "-I" or "-isystem" in words[index - 1 : index + 1]
    ]
    compile_ = ["aarch64-linux-gnu-g++", "-std=c++20", "-O2", "-Wno-psabi", *folders, "-S", "-o-", unit["file"]]
    return output_of(["c++filt", "--no-params"], output_of(compile_))


def multiplier_cycles(loop: str) -> float:
    return sum(MULTIPLIES.get(name, 0) for name in re.findall(r"^\s*(\w+)\s+v\d", loop, re.MULTILINE))


def busiest_loops(assembly: str) -> Iterator[tuple[str, str]]:
    for name, body in FUNCTION.findall(assembly):
        loop = max((each for _, each in INNER_LOOP.findall(body)), key=multiplier_cycles, default="")
        if multiplier_cycles(loop) > 0:
            yield re.sub(r"\(?ingot::\w+::(simd::|Precision\))?|ul\b", "", name), loop


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[1] / "build", help="ingot's build folder")
    units = json.loads((parser.parse_args().build / "compile_commands.json").read_text())
    print("cycles  multipliers busy  kernel")
    for unit in (each for each in units if "kernels_benchmark" in each["command"]):
        for name, loop in sorted(busiest_loops(assembly_of(unit))):
            code = re.sub(r"^\s*[.#/].*$", "", loop, flags=re.MULTILINE)
            cycles = int(re.findall(r"Total Cycles: +(\d+)", output_of(MCA, code))[0]) / 100
            print(f"{cycles:6.1f}  {multiplier_cycles(loop) / cycles:16.0%}  {name[:100]}")


if __name__ == "__main__":
    main()
