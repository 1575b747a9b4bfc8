#!/usr/bin/env python3
"""Times ingot beside other runtimes, in turns, and prints each one's time and error, and ingot's ratios.

docs/performance.md says what to build first. The first run installs the peers and exports the models.
"""

import argparse
import importlib
import math
import os
import re
import subprocess
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

import report
from environment import CACHE, CHECKOUT, python_with
from peers import MODELS, Bench, MissingError
from race import Race, measure_limits
from results import COSTS_FILE, LATEST_FILE, LIMITS_FILE, Cost, Limit, read, record, with_borrowed_errors

TARGETS = ["native", "avx2_vnni", "avx2"]
# ingot asks for huge pages itself. This gives them to the peers in Python, which gain up to a sixth.
HUGE_PAGES = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    shared = Path(os.environ.get("INGOT_SHARED_DIR") or CHECKOUT.parent / "shared")
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("models", nargs="*", metavar="MODEL", help=f"any of {', '.join(MODELS)} (default: all)")
    add("--threads", nargs="+", type=positive, default=[1, 2], metavar="N", help="default: 1 2")
    add("--targets", nargs="+", choices=TARGETS, default=["native"], help="caps both sides; drops peers with no cap")
    add("--avx2", dest="targets", action="store_const", const=["avx2"], help="the same as --targets avx2")
    add("--match", type=re.compile, default="", metavar="REGEX", help="only where 'JOB: CONTENDER' has this")
    add("--rounds", type=positive, default=3, help="turns for each contender (default: 3)")
    add("--quick", action="store_true", help="leave out long jobs and slow peers; reuse peers' errors of earlier runs")
    add("--record", action="store_true", help="update these rows in benchmarks/results and docs/performance.md")
    add("--prepare", action="store_true", help="install, download and export, but time nothing")
    add("--python", type=Path, help="a Python that has the peers (default: INGOT_PYTHON, or our own)")
    add("--build", type=Path, default=CHECKOUT / "build", help="ingot's build folder")
    add("--data", type=Path, default=shared / "data", help="a folder with images/ and speech/")
    add("--inside", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if unknown := set(arguments.models) - set(MODELS):
        parser.error(f"unknown model {', '.join(sorted(unknown))}; there are {', '.join(MODELS)}")
    if not any((arguments.build / "bin").glob("limits_benchmark*")):
        parser.error(f"no benchmarks in {arguments.build}; build the preset `test`, then the target `benchmarks`")
    return arguments


def caps_for(target: str) -> dict[str, str]:
    """Each library reads its own when it is loaded, so every target needs a process."""
    if target == "native":
        return {}
    caps = {"INGOT_TARGET": target, "CT2_FORCE_CPU_ISA": "AVX2", "ATEN_CPU_CAPABILITY": "avx2"}
    return caps | dict.fromkeys(["ONEDNN_MAX_CPU_ISA", "OV_CPU_MAX_ISA"], target.upper())


def print_job(costs: list[Cost]) -> None:
    print(f"\n{costs[0].job}; {costs[0].target}; threads: {costs[0].threads}")
    for cost in costs:
        print(f"  {cost.contender:52} {report.amounts([cost]):>10}  {report.error_of(cost)}", flush=True)


def time_model(
    name: str, bench: Bench, race: Race, limits: list[list[Limit]], arguments: argparse.Namespace
) -> Iterator[list[Cost]]:
    model = importlib.import_module(f"peers.{name}")
    model.prepare(bench)
    for at_threads in limits:
        for job in model.jobs(bench, at_threads[0].threads):
            chosen = [each for each in job.contenders if arguments.match.search(f"{job.name}: {each.name}")]
            chosen = [each for each in chosen if not (arguments.quick and (each.minor or job.once))]
            if chosen:
                yield race.run(name, job, chosen, at_threads)


def compare(arguments: argparse.Namespace) -> int:
    cap = arguments.inside.removeprefix("native")
    bench = Bench(arguments.build.resolve() / "bin", CACHE / "peers/limits", arguments.data, cap)
    limits = [] if arguments.prepare else [measure_limits(bench, threads) for threads in arguments.threads]
    target = limits[0][0].target if limits else cap
    if cap not in ("", target):
        print(f"skipped {cap}: this CPU or build runs {target} in its place")
        return 0
    race = Race(arguments.rounds)
    if arguments.quick:
        known = [
            cost
            for cost in read(LATEST_FILE, Cost)
            if cost.target == target and not cost.ours and not math.isnan(cost.error)
        ]
        race.errors = {(cost.job, cost.contender): cost.error for cost in known}
    costs: list[Cost] = []
    failed = False
    for name in arguments.models or MODELS:
        try:
            for of_job in time_model(name, bench.of(name), race, limits, arguments):
                costs += of_job
                print_job(of_job)
                for file in [LATEST_FILE, COSTS_FILE] if arguments.record else [LATEST_FILE]:
                    record(file, Cost, of_job)
        except MissingError as missing:
            print(f"\nskipped {name}: {missing}")
        except Exception:  # The other models are still worth their time.
            traceback.print_exc()
            failed = True
    if any(cost.ours for cost in costs):
        print(f"\n{report.cost_table(with_borrowed_errors(costs, read(LATEST_FILE, Cost)))}")
    if costs and arguments.record:
        record(LIMITS_FILE, Limit, [limit for at_threads in limits for limit in at_threads])
        report.update_page()
    return int(failed)


def main() -> int:
    arguments = parse_arguments()
    if arguments.inside:
        for name in HUGE_PAGES:  # The programs that we start run as they would for anyone.
            os.environ.pop(name, None)
        return compare(arguments)
    command = [str(arguments.python or python_with("peers")), __file__, *sys.argv[1:], "--inside"]
    variables = os.environ | HUGE_PAGES
    runs = [subprocess.run([*command, target], env=variables | caps_for(target)) for target in arguments.targets]
    for run in (run for run in runs if run.returncode < 0):
        print(f"the run for {run.args[-1]} was ended by signal {-run.returncode}", file=sys.stderr)
    return int(any(run.returncode != 0 for run in runs))


if __name__ == "__main__":
    sys.exit(main())
