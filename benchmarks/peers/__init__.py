"""What compare.py asks of a model, and the parts that the models share.

A model is a module of this package with two functions:

    def prepare(bench: Bench) -> None                                  # downloads and exports; repeats nothing
    def contenders(bench: Bench, threads: int) -> Iterable[Contender]  # loads them

Modules whose names start with an underscore are not models.
"""

import json
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Contender:
    name: str  # ours start with "ingot"
    turn: Callable[[], float]  # works for a moment, and returns the seconds that the job took
    error: float  # against the reference, in the job's measure
    job: str  # contenders with the same job share a table, which this heads


@dataclass(frozen=True)
class Bench:
    programs: Path  # where ingot and the examples are
    work: Path  # this model's folder, kept between runs
    data: Path  # has the folders images/ and speech/
    avx2: bool  # peers that cannot be held to AVX2 must stay out

    def run(self, program: str, *arguments: object) -> str:
        done = subprocess.run([self.programs / program, *map(str, arguments)], capture_output=True, text=True)
        if done.returncode != 0:
            raise SystemExit(f"{program} failed: {done.stderr.strip()}")
        return done.stdout

    def results(self, program: str, *arguments: object) -> list[dict[str, Any]]:
        """What an example prints with --json."""
        return [json.loads(line) for line in self.run(program, "--json", *arguments).splitlines()]

    def imported(self, source: Path, precision: str) -> Path:
        """The checkpoint as a weight file, made anew only for a newer importer."""
        file = self.work / f"{source.name.replace('.', '_')}_{precision}.ingot"
        if not file.exists() or file.stat().st_mtime < (self.programs / "ingot").stat().st_mtime:
            self.run("ingot", "import", source, "-o", file.with_suffix(""), "--name", "table", "--precision", precision)
        return file

    def cached(self, name: str, write: Callable[[Path], object]) -> Path:
        """The file `name`, which `write` makes if it is missing. Files that it writes beside it are kept too."""
        file = self.work / name
        finished = self.work / f"{name}.finished"
        if not (finished.exists() and file.exists()):
            write(file)
            finished.touch()
        return file
