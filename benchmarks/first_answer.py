"""Prints the seconds and the peak memory that a first answer takes. It is a process of its own, and loads little.

usage: first_answer.py program PATH ARGUMENT...
       first_answer.py {onnx_runtime,open_vino} GRAPH SIZE...

A program counts whole. A peer counts from its graph to its output, without Python and without loading its libraries.
"""

import resource
import subprocess
import sys
import time


def peak_bytes() -> int:
    """Unlike `getrusage`, this does not start at the parent's size."""
    with open("/proc/self/status") as status:  # noqa: PTH123 (pathlib would raise the floor of a program's memory)
        return next(int(line.split()[1]) * 1024 for line in status if line.startswith("VmHWM"))


def of_program(command: list[str]) -> tuple[float, int]:
    start = time.perf_counter()
    subprocess.run(command, capture_output=True, check=True)
    return time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024


def of_peer(runtime: str, graph: str, shape: list[int]) -> tuple[float, int]:
    import numpy as np
    from peers import _runtimes

    before, start = peak_bytes(), time.perf_counter()
    getattr(_runtimes, runtime)(graph, 1)(np.ones(shape, np.float32))
    return time.perf_counter() - start, peak_bytes() - before


if __name__ == "__main__":
    kind, path, *rest = sys.argv[1:]
    print(*(of_program([path, *rest]) if kind == "program" else of_peer(kind, path, [*map(int, rest)])))
