"""What compare.py asks of a model, and the parts that the models share.

A model is a module of this package that is listed in MODELS and has two functions:

    def prepare(bench: Bench) -> None                       # downloads and exports; repeats nothing
    def jobs(bench: Bench, threads: int) -> Iterable[Job]   # loads nothing until a contender is called
"""

import functools
import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# In the order of the report.
MODELS = ["mobilenet_v2", "mobilenet_v2_shapes", "fastconformer", "hift", "gpt2", "resnet18", "effect"]
MODELS += ["camera", "media", "footprint", "kernels"]

TURN_SECONDS = 0.05  # Shorter work is repeated for so long, and its median counts.

Runner = Callable[..., Any]


class MissingError(Exception):
    """A model cannot be timed for lack of a program or of data. Its message says how to get that."""


@dataclass(frozen=True)
class Work:
    """What a job needs at the least, done directly: Winograd's and Fourier's savings are not taken off."""

    multiply_adds: Mapping[str, float]  # by precision: f32, 16bit or int8
    memory_bytes: float = 0  # weights that are too large for any cache, each time that they are read


@dataclass(frozen=True)
class Contender:
    name: str  # ours start with "ingot"; a suffix in brackets marks another way to call it, with the same error
    turn: Callable[[], float]  # works for a moment, and returns what the job cost
    error: Callable[[], float] | None = None  # against the reference, in the job's measure
    work: Work | None = None
    minor: bool = False  # known to decide no ratio, so --quick leaves it out


@dataclass(frozen=True)
class Job:
    name: str
    contenders: list[Contender]
    errors_of: str = ""  # another job, whose errors stand for this one's
    unit: str = "s"  # or "B"
    once: bool = False  # too long for more than one round, or for --quick


def seconds_of(work: Callable[[], object], at_least: float = TURN_SECONDS) -> float:
    times: list[float] = []
    deadline = time.perf_counter() + at_least
    while (start := time.perf_counter()) < deadline or not times:
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


@dataclass
class Peer:
    """A runtime in this process, loaded on first use."""

    name: str
    load: Callable[[], Runner]
    minor: bool = False

    @functools.cached_property
    def run(self) -> Runner:
        return self.load()

    def contender(self, work: Callable[[Runner], object], error: Callable[[Runner], float] | None = None) -> Contender:
        def turn() -> float:
            return seconds_of(functools.partial(work, self.run))

        return Contender(self.name, turn, (lambda: error(self.run)) if error else None, minor=self.minor)


@dataclass(frozen=True)
class Bench:
    programs: Path  # where ingot, the examples and the benchmarks are
    work: Path  # this model's folder, kept between runs
    data: Path  # has the folders images/ and speech/
    cap: str  # avx2, avx2_vnni or nothing; peers that cannot be held to it must stay out

    def program(self, name: str | Path) -> Path:
        if not (file := self.programs / name).exists() and not file.with_suffix(".exe").exists():
            raise MissingError(f"there is no {file}; docs/performance.md says what to build")
        return file

    def run(self, program: str | Path, *arguments: object, **variables: str) -> str:
        command = [*map(str, [self.program(program), *arguments])]
        done = subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)
        if done.returncode != 0:
            raise RuntimeError(f"{program} failed: {done.stderr.strip()}")
        return done.stdout

    def results(self, program: str, *arguments: object) -> list[dict[str, Any]]:
        """What an example prints with --json."""
        return [json.loads(line) for line in self.run(program, "--json", *arguments).splitlines()]

    def benchmarks(self, program: str, pattern: str, repetitions: int = 1) -> list[dict[str, Any]]:
        """The runs of a Google Benchmark program whose names match. Any OpenMP in it gets one thread."""
        flags = {"filter": pattern, "min_time": f"{TURN_SECONDS}s", "repetitions": repetitions, "format": "json"}
        printed = self.run(
            program, *(f"--benchmark_{key}={value}" for key, value in flags.items()), OMP_NUM_THREADS="1"
        )
        if not printed.startswith("{"):
            raise MissingError(f"{program} has no benchmark like {pattern}")
        return [run for run in json.loads(printed)["benchmarks"] if run["run_type"] == "iteration"]

    def benchmark_seconds(self, program: str, name: str) -> float:
        [run] = self.benchmarks(program, f"^{name}(/real_time)?$")
        return float(run["real_time"]) * {"ns": 1e-9, "ms": 1e-3}[run["time_unit"]]

    def imported(self, source: Path, precision: str) -> Path:
        """The checkpoint as a weight file, made anew only for a newer importer."""
        file = self.work / f"{source.name.replace('.', '_')}_{precision}.ingot"
        if not file.exists() or file.stat().st_mtime < self.program("ingot").stat().st_mtime:
            self.run("ingot", "import", source, "-o", file.with_suffix(""), "--name", "table", "--precision", precision)
        return file

    def cached(self, name: str, write: Callable[[Path], object]) -> Path:
        """The file `name`, which `write` makes if it is missing. Files that it writes beside it are kept too."""
        file = self.work / name
        finished = self.work / f"{name}.finished"
        if not (finished.exists() and file.exists()):
            file.parent.mkdir(parents=True, exist_ok=True)
            write(file)
            finished.touch()
        return file

    def of(self, model: str) -> "Bench":
        """The same with another model's folder."""
        (folder := self.work.with_name(model)).mkdir(parents=True, exist_ok=True)
        return Bench(self.programs, folder, self.data, self.cap)
