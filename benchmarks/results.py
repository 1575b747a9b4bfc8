"""The measured figures, their files, and the rule that picks the peer to set beside each of ours."""

import csv
import math
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields, replace
from pathlib import Path
from typing import Any, TypeVar

from environment import CACHE, CHECKOUT

COSTS_FILE = CHECKOUT / "benchmarks/results/costs.csv"
LIMITS_FILE = CHECKOUT / "benchmarks/results/limits.csv"
LATEST_FILE = CACHE / "peers/latest.csv"  # Of every run on this machine, recorded or not.

# A peer's error counts as equal up to this multiple of ours, and whenever it is as small as f32's rounding.
EQUAL_ERROR_FACTOR = 2
ROUNDING_ERROR = 1e-4


@dataclass(frozen=True)
class Cost:
    model: str
    job: str
    target: str
    threads: int
    contender: str
    value: float
    unit: str
    error: float  # nan if it was not measured
    errors_of: str
    limit: float  # the seconds that the machine needs at least; nan if unknown

    @property
    def key(self) -> tuple[object, ...]:
        return self.job, self.target, self.threads, self.contender

    @property
    def ours(self) -> bool:
        return self.contender.startswith("ingot")


@dataclass(frozen=True)
class Limit:
    target: str
    threads: int
    resource: str  # multiply-adds in f32, 16bit or int8, or bytes of memory
    per_second: float

    @property
    def key(self) -> tuple[object, ...]:
        return self.target, self.threads, self.resource


Row = TypeVar("Row", Cost, Limit)


def read(file: Path, kind: type[Row]) -> list[Row]:
    if not file.exists():
        return []
    types: dict[str, Any] = {field.name: field.type for field in fields(kind)}
    with file.open(newline="") as lines:
        return [kind(**{name: types[name](text) for name, text in row.items()}) for row in csv.DictReader(lines)]


def record(file: Path, kind: type[Row], new: Iterable[Row]) -> None:
    """Replaces the rows that were measured again, and keeps all others."""
    rows: dict[tuple[object, ...], Row] = {row.key: row for some in (read(file, kind), new) for row in some}
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("w", newline="") as lines:
        writer = csv.writer(lines, lineterminator="\n")
        writer.writerow(field.name for field in fields(kind))
        writer.writerows(
            [f"{each:.4g}" if isinstance(each, float) else each for each in astuple(row)] for row in rows.values()
        )


def with_borrowed_errors(costs: list[Cost], lenders: Iterable[Cost]) -> list[Cost]:
    errors = {(cost.job, cost.target, cost.contender): cost.error for cost in lenders}

    def borrowed(cost: Cost) -> float:
        return errors.get((cost.errors_of, cost.target, cost.contender.partition(" (")[0]), math.nan)

    return [replace(cost, error=borrowed(cost)) if cost.errors_of else cost for cost in costs]


def peers_of(ours: Cost, costs: Iterable[Cost]) -> list[Cost]:
    """Fastest first."""
    return sorted((cost for cost in costs if cost.key[:3] == ours.key[:3] and not cost.ours), key=lambda c: c.value)


def is_as_accurate(peer: Cost, ours: Cost) -> bool:
    """An error that was not measured, on either side, counts in the peer's favour."""
    if math.isnan(peer.error) or math.isnan(ours.error):
        return True
    return peer.error <= max(EQUAL_ERROR_FACTOR * ours.error, ROUNDING_ERROR)


def rival_of(ours: Cost, costs: Iterable[Cost]) -> Cost | None:
    """The fastest peer of equal or lower error."""
    return next((peer for peer in peers_of(ours, costs) if is_as_accurate(peer, ours)), None)
