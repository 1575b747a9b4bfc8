"""FastConformer at 0.6 G weights: Parakeet on whole files, and the streaming model, with random weights, live.

Our times and transcribe.cpp's hold everything from samples to text. The other peers' leave out the front end and the
decoder, and for live chunks the subsampling and the prompt network too. The exports take 15 GB of disk.
The error is that of Parakeet's last frames on ten clips, relative to f32. The streaming model has the same blocks.
"""

import functools
import hashlib
import json
import statistics
import wave
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
from huggingface_hub import snapshot_download

from peers import Bench, Contender, Job, MissingError, Peer, Runner, Work, _transcribe_cpp, seconds_of
from peers._runtimes import onnx_runtime, open_vino, open_vino_int8_peers

CHECKPOINT = "nvidia/parakeet-tdt-0.6b-v3"
CLIPS = 10
TIMED_CLIPS = slice(4, 7)
CLIPS_JOB = "Parakeet 0.6B, three clips"
GGML_PEER = "transcribe.cpp Q8_0"
SAMPLE_RATE = 16000
PIECE_SECONDS = 15
CHUNK_FRAMES = (1, 7, 14)
FRAME_MILLISECONDS = 80
FRAME_SAMPLES = SAMPLE_RATE * FRAME_MILLISECONDS // 1000
PAST_FRAMES = 56
MATRIX_WEIGHTS = 24 * 23 * 1024**2  # of the blocks, without those for positions
STATE_SHAPES = [(8, 56, 128), (8, 56, 128), (1, 1024, 8)] * 24  # keys, values and convolution history of each block


def clips(bench: Bench) -> list[Path]:
    found = sorted((bench.data / "speech").glob("*.wav"))[:CLIPS]
    if not found:
        raise MissingError(f"no .wav clips in {bench.data / 'speech'}; see --data")
    return found


def samples_of(clip: Path) -> np.ndarray:
    with wave.open(str(clip)) as file:
        if (file.getframerate(), file.getnchannels(), file.getsampwidth()) != (SAMPLE_RATE, 1, 2):
            raise MissingError(f"{clip}: the peers need 16 kHz, one channel and 16 bits")
        return np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(np.float32) / 32768


@functools.cache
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
    import openvino

    openvino.save_model(nncf.compress_weights(openvino.Core().read_model(graph)), file)


def write_graph(file: Path) -> None:
    from peers import _fastconformer_graphs as graphs  # PyTorch takes seconds to load.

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
    mels = [front_end(samples_of(path), sampling_rate=SAMPLE_RATE).input_features[:, :-1] for path in paths]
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
    for name, source in {"encoder": parakeet(), "step": streaming_checkpoint(bench)}.items():
        bench.cached(f"{name}/Q8_0.gguf", functools.partial(_transcribe_cpp.write_gguf, checkpoint=source))
        bench.imported(source, "int8")


def peers_of(bench: Bench, threads: int, frames: int | None = None) -> Iterator[Peer]:
    """For chunks of so many frames, or else for whole files."""
    folder = bench.work / ("step" if frames else "encoder")
    vino = functools.partial(open_vino, folder / "int8.xml", threads, shape=[1, frames, 1024] if frames else None)

    def onnx(name: str) -> Runner:
        return onnx_runtime(folder / name, threads, **({"time": frames} if frames else {}))

    yield from open_vino_int8_peers(bench, vino)
    if not bench.cap:
        yield Peer("ONNX Runtime dynamic int8", lambda: onnx("int8.onnx"))
        yield Peer("ONNX Runtime int8 in blocks", lambda: onnx("int8_blocks.onnx"), minor=True)
        if not frames:
            yield Peer("ONNX Runtime f32", lambda: onnx("f32.onnx"), minor=True)


def work_of(passes: list[tuple[int, int]]) -> Work:
    """Each pass over the weights has so many frames, which attend to so many."""
    attention = sum(24 * 3 * 1024 * frames * seen for frames, seen in passes)
    matrices = MATRIX_WEIGHTS * sum(frames for frames, _ in passes)
    return Work({"int8": matrices, "f32": attention}, MATRIX_WEIGHTS * len(passes))


def on_files(
    bench: Bench, threads: int, peers: list[Peer], files: list[Path], mels: list[np.ndarray]
) -> list[Contender]:
    """The peers get `mels`, which are as long as `files`."""
    command = ["-m", bench.imported(parakeet(), "int8"), "--threads", threads]
    all_mels, expected = reference(bench)

    def error(encoded: np.ndarray) -> float:
        return float(np.linalg.norm(encoded - expected) / np.linalg.norm(expected))

    def our_error() -> float:
        bench.run("ingot-transcribe", *command, *clips(bench), "--hidden", bench.work / "hidden.npy")
        return error(np.load(bench.work / "hidden.npy"))

    def peer_error(run: Runner) -> float:
        return error(np.concatenate([run(mel)[0].copy() for mel in all_mels]))

    def our_turn() -> float:
        """The first file only warms it up, as the peers are."""
        results = bench.results("ingot-transcribe", *command, recording(bench, 1), *files)
        return sum(result["seconds"] for result in results[1:])

    ours = Contender("ingot int8", our_turn, our_error, work_of([(mel.shape[1] // 8,) * 2 for mel in mels]))
    return [ours, *(peer.contender(lambda run: [run(mel) for mel in mels], peer_error) for peer in peers)]


def recording(bench: Bench, seconds: int) -> Path:
    """The clips over and over, from their second second on."""

    def write(file: Path) -> None:
        samples = np.concatenate([samples_of(clip) for clip in clips(bench)])[SAMPLE_RATE:]
        soundfile.write(file, np.resize(samples, seconds * SAMPLE_RATE), SAMPLE_RATE)

    return bench.cached(f"{seconds}s.wav", write)


def transcribe_cpp_on(bench: Bench, threads: int, files: list[Path]) -> Contender:
    def load() -> Runner:
        run: Runner = _transcribe_cpp.session(bench.work / "encoder/Q8_0.gguf", threads).run
        return run

    audio = [samples_of(file) for file in files]
    return Peer(GGML_PEER, load, minor=True).contender(lambda run: [run(samples) for samples in audio])


def hour_job(bench: Bench, threads: int, peers: list[Peer], mel: np.ndarray) -> Job:
    """No peer cuts a long recording up. Theirs is the time of one piece, as long as ours may be, times their number."""
    piece, count = mel[:, : 100 * PIECE_SECONDS], 3600 // PIECE_SECONDS

    def theirs(peer: Peer) -> Contender:
        turn = peer.contender(lambda run: run(piece)).turn
        return Contender(peer.name, lambda: count * min(turn(), turn()))

    ours = on_files(bench, threads, [], [recording(bench, 3600)], [piece] * count)
    return Job("Parakeet 0.6B, 1 h", [*ours, *map(theirs, peers)], CLIPS_JOB, once=True)


def file_jobs(bench: Bench, threads: int) -> Iterator[Job]:
    peers, mels, files = list(peers_of(bench, threads)), reference(bench)[0], clips(bench)[TIMED_CLIPS]
    contenders = on_files(bench, threads, peers, files, mels[TIMED_CLIPS])
    yield Job(CLIPS_JOB, contenders if bench.cap else [*contenders, transcribe_cpp_on(bench, threads, files)])
    joined, peers = np.concatenate(mels, axis=1), [peer for peer in peers if not peer.minor]
    contenders = on_files(bench, threads, peers, [recording(bench, 1)], [joined[:, :100]])
    yield Job("Parakeet 0.6B, 1 s", contenders, CLIPS_JOB)
    yield hour_job(bench, threads, peers, joined)


def chunk_job(bench: Bench, threads: int, frames: int) -> Job:
    latency = frames * FRAME_MILLISECONDS
    random = np.random.default_rng(0)
    inputs = [random.standard_normal(shape, np.float32) for shape in [(1, frames, 1024), *STATE_SHAPES]]
    audio = recording(bench, 6 if frames == 1 else 10)
    filling_steps = PAST_FRAMES // frames  # The graphs always attend to a full cache, so only later steps count.

    def our_turn() -> float:
        command = ["-m", bench.imported(streaming_checkpoint(bench), "int8"), "--threads", threads, audio]
        [result] = bench.results("ingot-transcribe", *command, "--latency", latency, "--live", 1)
        return float(statistics.median(result["chunk_seconds"][filling_steps:]))

    def transcribe_cpp_turn() -> float:
        samples, size = samples_of(audio), frames * FRAME_SAMPLES
        chunks = samples[: len(samples) // size * size].reshape(-1, size)
        with _transcribe_cpp.stream(bench.work / "step/Q8_0.gguf", threads, frames) as stream:
            steps = [seconds_of(functools.partial(stream.feed, chunk), at_least=0) for chunk in chunks]
        return statistics.median(steps[filling_steps:])

    contenders = [Contender("ingot int8", our_turn, work=work_of([(frames, PAST_FRAMES + frames)]))]
    contenders += [peer.contender(lambda run: run(*inputs)) for peer in peers_of(bench, threads, frames)]
    if not bench.cap:
        contenders.append(Contender(GGML_PEER, transcribe_cpp_turn, minor=True))
    return Job(f"streaming 0.6B, a chunk of {latency} ms", contenders, CLIPS_JOB)


def jobs(bench: Bench, threads: int) -> Iterator[Job]:
    yield from file_jobs(bench, threads)
    yield from (chunk_job(bench, threads, frames) for frames in CHUNK_FRAMES)
