"""Times the contenders of one job in turns, and sets each beside the machine's limit."""

import math
import time
from dataclasses import dataclass, field

from peers import Bench, Contender, Job, Work
from results import Cost, Limit

SETTLING_SECONDS = 0.05  # Idle threads of the last contender spin for a while, and would slow the next.


def measure_limits(bench: Bench, threads: int) -> list[Limit]:
    runs = bench.benchmarks("limits_benchmark", f"/threads:{threads}/", repetitions=5)
    best = {run["name"].split("/")[0]: run for run in sorted(runs, key=lambda run: run["rate"])}
    return [Limit(run["label"], threads, resource, run["rate"]) for resource, run in best.items()]


def least_seconds(work: Work, limits: list[Limit]) -> float:
    """Arithmetic and memory can overlap, so the longer of the two is the limit."""
    rates = {limit.resource: limit.per_second for limit in limits}
    arithmetic = sum(count / rates[precision] for precision, count in work.multiply_adds.items())
    return max(arithmetic, work.memory_bytes / rates["memory"])


@dataclass
class Race:
    rounds: int
    errors: dict[tuple[str, str], float] = field(default_factory=dict)  # by job and contender; threads change none

    def error_of(self, job: Job, contender: Contender) -> float:
        key = job.name, contender.name
        if contender.error and not job.errors_of and key not in self.errors:
            self.errors[key] = contender.error()
        return self.errors.get(key, math.nan)

    def run(self, model: str, job: Job, contenders: list[Contender], limits: list[Limit]) -> list[Cost]:
        """Taking turns spreads any drift in the machine's speed over all. Each one's best turn counts."""
        target, threads = limits[0].target, limits[0].threads
        errors = [self.error_of(job, contender) for contender in contenders]
        best = [math.inf] * len(contenders)
        for _ in range(1 if job.once else self.rounds):
            for index, contender in enumerate(contenders):
                time.sleep(SETTLING_SECONDS if threads > 1 else 0)
                best[index] = min(best[index], contender.turn())
        least = [least_seconds(each.work, limits) if each.work else math.nan for each in contenders]
        return [
            Cost(model, job.name, target, threads, contender.name, value, job.unit, error, job.errors_of, limit)
            for contender, value, error, limit in zip(contenders, best, errors, least, strict=True)
        ]
