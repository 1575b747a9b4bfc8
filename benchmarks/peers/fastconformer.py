"""FastConformer at 0.6 G weights: Parakeet on whole files, and the streaming model, with random weights, live.

Our times hold everything from samples to text. The peers' leave out the front end and the decoder, and for live chunks
the subsampling and the prompt network too. The exports take 13 GB of disk.
"""

import functools
import hashlib
import json
import math
import statistics
import time
import wave
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import openvino
from huggingface_hub import snapshot_download

from peers import Bench, Contender
from peers._runtimes import Runner, onnx_runtime, open_vino, open_vino_has_bf16

CHECKPOINT = "nvidia/parakeet-tdt-0.6b-v3"
PRECISIONS = ("int8",)  # ingot-transcribe runs the well-known checkpoints at their default precision
CLIPS = 10
CHUNK_FRAMES = (1, 7, 14)
FRAME_MILLISECONDS = 80
STEPS = 15
STATE_SHAPES = [(8, 56, 128), (8, 56, 128), (1, 1024, 8)] * 24  # keys, values and convolution history of each block


def clips(bench: Bench) -> list[Path]:
    found = sorted((bench.data / "speech").glob("*.wav"))[:CLIPS]
    if not found:
        raise SystemExit(f"no .wav clips in {bench.data / 'speech'}; see --data")
    return found


def samples_of(clip: Path) -> np.ndarray:
    with wave.open(str(clip)) as file:
        if (file.getframerate(), file.getnchannels(), file.getsampwidth()) != (16000, 1, 2):
            raise SystemExit(f"{clip}: the peers need 16 kHz, one channel and 16 bits")
        return np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(np.float32) / 32768


def parakeet() -> Path:
    return Path(snapshot_download(CHECKPOINT, allow_patterns=["*.json", "model.safetensors"]))


def write_dynamic_int8(file: Path, graph: Path) -> None:
    from onnxruntime import quantization

    quantization.quantize_dynamic(graph, file, op_types_to_quantize=["MatMul"], per_channel=True)


def write_int8_blocks(file: Path, graph: Path) -> None:
    from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

    quantizer = MatMulNBitsQuantizer(str(graph), bits=8, block_size=128, is_symmetric=True, accuracy_level=4)
    quantizer.process()
    quantizer.model.save_model_to_file(str(file), use_external_data_format=True)


def write_int8_weights(file: Path, graph: Path) -> None:
    import nncf

    openvino.save_model(nncf.compress_weights(openvino.Core().read_model(graph)), file)


def write_graph(file: Path) -> None:
    from peers import _fastconformer_graphs as graphs  # PyTorch takes seconds to load.

    file.parent.mkdir(exist_ok=True)
    if file.parent.name == "step":
        graphs.write_streaming_step(file, STATE_SHAPES)
    else:
        graphs.write_offline_encoder(file, parakeet())


def write_streaming_checkpoint(folder: Path) -> None:
    """Nemotron 3.5's shapes. Every frame is blank, so that the decoder's work does not depend on chance."""
    import transformers

    blank = 13087
    encoder = {"num_mel_bins": 128, "sliding_window": 57, "supported_num_lookahead_tokens": [0, 3, 6, 13]}
    encoder |= dict.fromkeys(["attention_bias", "convolution_bias", "scale_input"], False)
    config = transformers.AutoConfig.for_model(
        "nemotron3_5_asr", vocab_size=blank + 1, blank_token_id=blank, encoder_config=encoder
    )
    transformers.set_seed(0)
    model = transformers.AutoModelForRNNT.from_config(config).requires_grad_(False)
    model.joint.head.bias[blank] = 1000
    model.save_pretrained(folder)
    vocabulary = {f"piece{index}": index for index in range(blank)}
    (folder / "tokenizer.json").write_text(json.dumps({"model": {"vocab": vocabulary}, "added_tokens": []}))
    (folder / "processor_config.json").write_text(json.dumps({"prompt_dictionary": {"auto": 101}}))


def write_reference(file: Path, graph: Path, paths: list[Path]) -> None:
    import transformers

    front_end = transformers.AutoFeatureExtractor.from_pretrained(parakeet())
    # The last frame of a centred transform is padding.
    mels = [front_end(samples_of(path), sampling_rate=16000).input_features[:, :-1] for path in paths]
    mels = [np.ascontiguousarray(mel) for mel in mels]
    run = onnx_runtime(graph, 1)
    np.savez(file, *mels, encoded=np.concatenate([run(mel)[0] for mel in mels]))


def reference(bench: Bench) -> tuple[list[np.ndarray], np.ndarray]:
    """The clips' mels, and all their frames from the encoder in f32."""
    paths = clips(bench)
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]
    write = functools.partial(write_reference, graph=bench.work / "encoder/f32.onnx", paths=paths)
    stored = np.load(bench.cached(f"reference-{digest}.npz", write))
    return [stored[f"arr_{index}"] for index in range(len(paths))], stored["encoded"]


def streaming_checkpoint(bench: Bench) -> Path:
    return bench.cached("streaming", write_streaming_checkpoint)


def prepare(bench: Bench) -> None:
    for folder in ("encoder", "step"):
        graph = bench.cached(f"{folder}/f32.onnx", write_graph)
        bench.cached(f"{folder}/int8.onnx", functools.partial(write_dynamic_int8, graph=graph))
        bench.cached(f"{folder}/int8.xml", functools.partial(write_int8_weights, graph=graph))
        bench.cached(f"{folder}/int8_blocks.onnx", functools.partial(write_int8_blocks, graph=graph))
    reference(bench)
    for precision in PRECISIONS:
        bench.imported(parakeet(), precision)
        bench.imported(streaming_checkpoint(bench), precision)


def peers_of(bench: Bench, threads: int, frames: int | None = None) -> dict[str, Callable[[], Runner]]:
    """How to load each peer: for chunks of so many frames, or else for whole files."""
    folder = bench.work / ("step" if frames else "encoder")
    axes = {"time": frames} if frames else {}

    def load_open_vino(precision: str) -> Runner:
        model = openvino.Core().read_model(folder / "int8.xml")
        if frames:
            model.reshape({"x": [1, frames, 1024]})
        return open_vino(model, threads, precision)

    loaders = {"OpenVINO int8 weights": lambda: load_open_vino("f32")}
    if not bench.avx2:
        if open_vino_has_bf16():
            loaders["OpenVINO int8 weights, bf16"] = lambda: load_open_vino("bf16")
        loaders["ONNX Runtime dynamic int8"] = lambda: onnx_runtime(folder / "int8.onnx", threads, **axes)
        loaders["ONNX Runtime int8 in blocks"] = lambda: onnx_runtime(folder / "int8_blocks.onnx", threads, **axes)
    return loaders


def seconds_of(run: Runner, *inputs: np.ndarray) -> float:
    start = time.perf_counter()
    run(*inputs)
    return time.perf_counter() - start


def on_files(bench: Bench, threads: int) -> Iterator[Contender]:
    mels, expected = reference(bench)
    duration = sum(mel.shape[1] for mel in mels) / 100
    job = f"Parakeet 0.6B, {len(mels)} files of {duration:.0f} s in all; the error is the encoder's, relative to f32"

    def error(encoded: np.ndarray) -> float:
        return float(np.linalg.norm(encoded - expected) / np.linalg.norm(expected))

    def ours(precision: str) -> Contender:
        command = ["-m", bench.imported(parakeet(), precision), "--threads", threads, *clips(bench)]
        bench.run("ingot-transcribe", *command, "--hidden", bench.work / "hidden.npy")

        def turn() -> float:
            return sum(result["seconds"] for result in bench.results("ingot-transcribe", *command))

        return Contender(f"ingot {precision}", turn, error(np.load(bench.work / "hidden.npy")), job)

    def peer(name: str, run: Runner) -> Contender:
        encoded = np.concatenate([run(mel)[0].copy() for mel in mels])
        return Contender(name, lambda: sum(seconds_of(run, mel) for mel in mels), error(encoded), job)

    yield from map(ours, PRECISIONS)
    yield from (peer(name, load()) for name, load in peers_of(bench, threads).items())


@functools.lru_cache(maxsize=1)
def loaded_for_chunks(bench: Bench, threads: int, frames: int) -> dict[str, Runner]:
    """Each takes a gigabyte, so only those of one chunk size are held."""
    return {name: load() for name, load in peers_of(bench, threads, frames).items()}


def on_chunks(bench: Bench, threads: int, frames: int) -> Iterator[Contender]:
    latency = frames * FRAME_MILLISECONDS
    job = f"Streaming 0.6B, one chunk of {latency} ms; random weights, so no error is measured"
    random = np.random.default_rng(0)
    inputs = [random.standard_normal(shape, np.float32) for shape in [(1, frames, 1024), *STATE_SHAPES]]
    longest = max(clips(bench), key=lambda clip: clip.stat().st_size)

    def our_turn(precision: str) -> float:
        command = ["-m", bench.imported(streaming_checkpoint(bench), precision), "--threads", threads, longest]
        steps = bench.results("ingot-transcribe", *command, "--latency", latency, "--live", 1)[0]["chunk_seconds"]
        # The peers always attend to a full cache, as our later chunks do.
        return float(statistics.median(steps[len(steps) // 2 :]))

    def peer_turn(name: str) -> float:
        run = loaded_for_chunks(bench, threads, frames)[name]
        return statistics.median(seconds_of(run, *inputs) for _ in range(STEPS))

    for precision in PRECISIONS:
        yield Contender(f"ingot {precision}", functools.partial(our_turn, precision), math.nan, job)
    for name in peers_of(bench, threads, frames):
        yield Contender(name, functools.partial(peer_turn, name), math.nan, job)


def contenders(bench: Bench, threads: int) -> Iterator[Contender]:
    yield from on_files(bench, threads)
    for frames in CHUNK_FRAMES:
        yield from on_chunks(bench, threads, frames)
