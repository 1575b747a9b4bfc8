"""Single kernels beside oneDNN's, on one thread, with their data in the cache. Needs -DINGOT_BENCHMARK_ONEDNN=ON.

No error is measured: the tests bound ours. Without VNNI, oneDNN's 8-bit products may saturate, and ours cannot.
"""

import functools
from collections.abc import Iterator

from peers import Bench, Contender, Job, Work

IMAGE_VALUES = 56 * 56 * 64

# The job, our precision, our benchmark, oneDNN's, and the multiply-adds.
KERNELS = [
    *(
        (
            f"matmul {rows}×{inputs}×{outputs} in {precision}",
            precision,
            f"matmul_in_cache<Precision::{precision}>/rows:{rows}/in:{inputs}/out:{outputs}",
            f"matmul/{precision}/rows:{rows}/in:{inputs}/out:{outputs}",
            rows * inputs * outputs,
        )
        for precision in ("f32", "int8")
        for rows, inputs, outputs in [(784, 16, 96), (196, 576, 96), (256, 1024, 1024)]
    ),
    ("conv2d 3×3, 56×56×64", "f32", "conv2d/winograd4", "conv2d/full3", IMAGE_VALUES * 64 * 9),
    ("depthwise 3×3, 56×56×64", "f32", "conv2d/depthwise3", "conv2d/depthwise3", IMAGE_VALUES * 9),
    ("depthwise 7×7, 56×56×64", "f32", "conv2d/depthwise7", "conv2d/depthwise7", IMAGE_VALUES * 49),
    *(
        (
            f"conv1d of {kernel} taps, 528×{channels}",
            "f32",
            f"convolution_1d<{tile}>/channels:{channels}/kernel:{kernel}",
            f"conv1d/channels:{channels}/kernel:{kernel}",
            528 * channels**2 * kernel,
        )
        for channels, kernel, tile in [(64, 3, 8), (256, 11, 32)]
    ),
    ("max pool 3×3, 56×56×64", "f32", "max_pool2d", "pool/max", 0),
    ("average pool, 64×1024", "f32", "elementwise/pool", "pool/average", 0),
    ("LayerNorm, 64×1024", "f32", "elementwise/layer_norm", "layer_norm", 0),
    ("softmax, 64×1024", "f32", "elementwise/softmax", "softmax", 0),
    ("SiLU, 64×1024", "f32", "elementwise/silu", "activation/silu", 0),
    ("tanh, 64×1024", "f32", "elementwise/tanh", "activation/tanh", 0),
]


def prepare(bench: Bench) -> None:
    bench.program("onednn_benchmark")


def jobs(bench: Bench, threads: int) -> Iterator[Job]:
    for name, precision, ours, theirs, multiply_adds in KERNELS if threads == 1 else []:
        our_turn = functools.partial(bench.benchmark_seconds, "kernels_benchmark", ours)
        their_turn = functools.partial(bench.benchmark_seconds, "onednn_benchmark", theirs)
        work = Work({precision: multiply_adds}) if multiply_adds else None
        yield Job(name, [Contender(f"ingot {precision}", our_turn, work=work), Contender("oneDNN", their_turn)])
