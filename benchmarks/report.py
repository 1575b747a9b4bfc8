#!/usr/bin/env python3
"""Writes the recorded figures into docs/performance.md as tables, and draws its chart. Needs matplotlib."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from environment import CHECKOUT
from peers import MODELS
from results import COSTS_FILE, LIMITS_FILE, Cost, Limit, peers_of, read, rival_of, with_borrowed_errors

PAGE = CHECKOUT / "docs/performance.md"
CHART = PAGE.with_suffix(".svg")
TITLES = {"avx512": "AVX-512", "avx2_vnni": "AVX2 with VNNI", "avx2": "AVX2"}
RESOURCES = {"f32": "f32, G/s", "16bit": "16 bits, G/s", "int8": "8 bits, G/s", "memory": "memory, GB/s"}
SCALES = {"s": {"s": 1, "ms": 1e-3, "µs": 1e-6}, "B": {"MB": 1e6}}
GOAL = 2


def markdown(rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])


def amounts(costs: Sequence[Cost]) -> str:
    """In the largest unit that leaves the first at 1 or more."""
    scales = SCALES[costs[0].unit]
    name = next((name for name, scale in scales.items() if costs[0].value >= scale), [*scales][-1])
    return " / ".join(f"{float(f'{cost.value / scales[name]:.3g}'):g}" for cost in costs) + f" {name}"


def error_of(cost: Cost) -> str:
    if math.isnan(cost.error):
        return ""
    digits = f"{cost.error:.2g}" if cost.error >= 1e-3 or cost.error == 0 else f"{cost.error:.0e}".replace("e-0", "e-")
    return f"≈{digits}" if cost.errors_of else digits


def named(cost: Cost) -> str:
    return f"{cost.contender}, error {error}" if (error := error_of(cost)) else cost.contender


def beside(ours: Sequence[Cost], peers: Sequence[Cost], emphasis: str = "") -> str:
    ratios = " / ".join(f"{peer.value / our.value:.2f}" for our, peer in zip(ours, peers, strict=True))
    return f"{emphasis}{ratios}{emphasis} × {' / '.join(dict.fromkeys(map(named, peers)))}"


def cell(ours: Sequence[Cost], costs: Sequence[Cost]) -> str:
    """One of our contenders on one target, at each thread count."""
    if not ours:
        return ""
    lines = [amounts(ours)]
    if not math.isnan(ours[0].limit):
        lines[0] += f", {' / '.join(f'{100 * our.limit / our.value:.0f}' for our in ours)}%"
    rivals = [rival for our in ours if (rival := rival_of(our, costs))]
    fastest = [peers[0] for our in ours if (peers := peers_of(our, costs))]
    if len(rivals) == len(ours):
        lines.append(beside(ours, rivals, "**"))
    if len(fastest) == len(ours) and fastest != rivals:
        lines.append(f"any error: {beside(ours, fastest)}")
    return "<br>".join(lines)


def lines_of(costs: Iterable[Cost]) -> dict[tuple[str, str], list[Cost]]:
    """Ours by job and contender. Within a model the jobs go by name, and numbers in names by size."""

    def place(cost: Cost) -> tuple[int, str, int]:
        return (
            MODELS.index(cost.model),
            re.sub(r"\d+", lambda digits: digits[0].zfill(9), cost.job.lower()),
            cost.threads,
        )

    lines = defaultdict(list)
    for cost in sorted((cost for cost in costs if cost.ours), key=place):
        lines[cost.job, cost.contender.removeprefix("ingot").strip()].append(cost)
    return lines


def targets_of(costs: Iterable[Cost]) -> dict[str, str]:
    present = dict.fromkeys(cost.target for cost in costs)
    return {target: TITLES.get(target, target) for target in TITLES | present if target in present}


def cost_table(costs: Sequence[Cost]) -> str:
    targets = targets_of(costs)
    rows = [["job", "ingot", "its error", *targets.values()]]
    for (job, name), line in lines_of(costs).items():
        by_target = [[cost for cost in line if cost.target == target] for target in targets]
        errors = dict.fromkeys(error for cost in line if (error := error_of(cost)))
        rows.append([job, name, ", ".join(errors), *(cell(ours, costs) for ours in by_target)])
    return markdown(rows)


def limit_table(limits: Sequence[Limit]) -> str:
    def rates(target: str, resource: str) -> str:
        chosen = sorted((x.threads, x.per_second) for x in limits if (x.target, x.resource) == (target, resource))
        return " / ".join(f"{rate / 1e9:.0f}" for _, rate in chosen)

    targets = dict.fromkeys(limit.target for limit in limits)
    rows = [[TITLES.get(target, target), *(rates(target, each) for each in RESOURCES)] for target in targets]
    return markdown([["", *RESOURCES.values()], *rows])


def draw(costs: Sequence[Cost], file: Path) -> None:
    """Each line's ratio to its rival: a dot for one thread, and a ring for more."""
    import matplotlib
    from matplotlib.figure import Figure

    lines = {key: line for key, line in lines_of(costs).items() if any(rival_of(cost, costs) for cost in line)}
    figure = Figure(figsize=(10, 1.2 + 0.19 * len(lines)), layout="constrained")
    targets = targets_of(costs)
    panels = figure.subplots(1, len(targets), sharex=True, sharey=True, squeeze=False)[0]
    for panel, (target, title) in zip(panels, targets.items(), strict=True):
        for height, line in enumerate(lines.values()):
            for cost in line:
                if cost.target == target and (rival := rival_of(cost, costs)):
                    ratio = rival.value / cost.value
                    colour = "#0072b2" if ratio >= GOAL else "#e69f00" if ratio >= 1 else "#cc3311"
                    fill = colour if cost.threads == 1 else "none"
                    panel.plot(min(max(ratio, 0.25), 8), height, "o", color=colour, markerfacecolor=fill, markersize=5)
        panel.axvline(1, color="black", linewidth=0.8)
        panel.axvline(GOAL, color="black", linewidth=0.8, linestyle=":")
        panel.set_xscale("log")
        panel.set_xticks([0.25, 0.5, 1, 2, 4, 8], ["≤¼", "½", "1", "2", "4", "≥8"])
        panel.set(title=title, xlim=(0.21, 9.5), ylim=(len(lines) - 0.3, -0.7))
        panel.minorticks_off()
        panel.tick_params(left=False, top=True, labeltop=True, labelsize=8)
        panel.grid(axis="y", color="0.92")
    panels[0].set_yticks(range(len(lines)), [f"{job}: {name}" if name else job for job, name in lines])
    figure.suptitle("Times as fast, or as small, as the best peer of equal or lower error   (● one thread, ○ two)")
    # Fixed ids and no date, so that equal figures give an equal file.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "ingot"}):
        figure.savefig(file, metadata={"Date": None})


def recorded_costs() -> list[Cost]:
    costs = read(COSTS_FILE, Cost)
    return with_borrowed_errors(costs, costs)


def update_page() -> None:
    costs = recorded_costs()
    text = PAGE.read_text(encoding="utf-8")
    for name, table in {"costs": cost_table(costs), "limits": limit_table(read(LIMITS_FILE, Limit))}.items():
        before, _, after = re.split(f"<!-- (?:begin|end) {name} -->", text)
        text = f"{before}<!-- begin {name} -->\n{table}\n<!-- end {name} -->{after}"
    PAGE.write_text(text, encoding="utf-8")
    draw(costs, CHART)


if __name__ == "__main__":
    update_page()
