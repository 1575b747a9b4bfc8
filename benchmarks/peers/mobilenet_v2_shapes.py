"""MobileNetV2 at other widths and sizes, and on a batch. Both sides have random weights, which change no time."""

import functools
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from peers import Bench, Contender, Job, Peer, Runner
from peers._timm import graph_peers, laid_out_for, work_of
from peers.mobilenet_v2 import JOB, PRECISIONS, write_other_forms

# Width in percent, side and batch. benchmarks/models/mobilenet_v2 compiles the same.
SHAPES = [(35, 96, 1), (50, 160, 1), (100, 97, 1), (100, 320, 1), (140, 224, 1), (100, 224, 8)]


def images(count: int, side: int) -> np.ndarray:
    return np.random.default_rng(0).standard_normal((count, 3, side, side), np.float32)


def write_graph(file: Path, width: int, side: int) -> None:
    import timm  # PyTorch takes seconds to load, and only the first set-up needs it.
    import torch

    torch.manual_seed(0)
    model = timm.create_model(f"mobilenetv2_{width:03}").requires_grad_(False)
    samples = torch.from_numpy(images(2, side))
    torch.optim.swa_utils.update_bn([samples], model)  # Or the activations would fade to subnormal numbers.
    axes = {"image": {0: "batch"}}
    torch.onnx.export(model.eval(), (samples[:1],), file, input_names=["image"], dynamic_axes=axes, dynamo=False)


def prepare(bench: Bench) -> None:
    for width, side, _ in SHAPES:
        bench.cached(f"{width}_{side}_f32.onnx", functools.partial(write_graph, width=width, side=side))
        write_other_forms(bench, f"{width}_{side}_", images(2, side)[:, None])


def image_by_image(peer: Peer, threads: int) -> Peer:
    """As ingot does a batch: each thread takes whole images, with a copy of a one-thread peer."""

    def load() -> Runner:
        copies, pool = [peer.load() for _ in range(threads)], ThreadPoolExecutor(threads)

        def run_share(run: Runner, share: np.ndarray) -> None:
            for image in share:
                run(image[None])

        return lambda batch: list(pool.map(run_share, copies, np.array_split(batch, threads)))

    return Peer(f"{peer.name} (image by image)", load)


def job(bench: Bench, threads: int, width: int, side: int, batch: int) -> Job:
    stem, inputs = f"{width}_{side}_", images(batch, side)

    def ours(precision: str) -> Contender:
        name = f"mobilenet/{precision}/width:{width}/side:{side}/threads:{threads}/batch:{batch}"
        turn = functools.partial(bench.benchmark_seconds, "models_mobilenet_v2_benchmark", name)
        work = work_of(bench.work / f"{stem}f32.onnx", precision, list(inputs.shape))
        return Contender(f"ingot {precision}", turn, work=work)

    def theirs(peer: Peer) -> Contender:
        laid_out = laid_out_for(peer, inputs)
        return peer.contender(lambda run: run(laid_out))

    peers = graph_peers(bench, stem, threads, list(inputs.shape))
    if batch > 1:
        # Pinned, all copies would take the same core.
        alone = graph_peers(bench, stem, 1, [1, 3, side, side], ENABLE_CPU_PINNING=False)
        peers += [image_by_image(peer, threads) for peer in alone]
    name = f"MobileNetV2 {width / 100:.2f}, {side}×{side}" + (f", batch of {batch}" if batch > 1 else "")
    return Job(name, [*map(ours, PRECISIONS), *map(theirs, peers)], JOB)


def jobs(bench: Bench, threads: int) -> Iterator[Job]:
    return (job(bench, threads, *shape) for shape in SHAPES)
