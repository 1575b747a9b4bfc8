"""GPT-2 reading prompts, and generating from a prompt of one token. The error is the KL divergence from PyTorch.

llama.cpp takes part if LLAMA_BENCH names its llama-bench; under a cap, LLAMA_BENCH_AVX2 or LLAMA_BENCH_AVX2_VNNI names
a build for that target. Build them yourself: packaged ones are slower. It leaves out the choice of each token. Its
error is measured if its llama-results lies in the same folder. OpenVINO keeps its head in f16, unless named otherwise.
"""

import functools
import json
import os
import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import gguf
import numpy as np
import tokenizers
from environment import CHECKOUT
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file
from scipy.special import log_softmax

from peers import Bench, Contender, Job, Peer, Runner, Work, _gguf, _gpt2_graph
from peers._gpt2_graph import HEADS, LAYERS, WIDTH
from peers._runtimes import open_vino_int8_peers

CHECKPOINT = "openai-community/gpt2"
PASSAGE = CHECKOUT / "tests/examples/generate/passage.txt"
VOCABULARY = 50257
END_OF_TEXT = VOCABULARY - 1
GGUF_TYPES = ("F16", "Q8_0", "Q4_0")
# For OpenVINO: whether each has a cache, and whether its head is in int8 too.
GRAPHS = {"prompt.xml": (False, False), "cached.xml": (True, False), "cached_narrow_head.xml": (True, True)}
REPEATS = 3


@dataclass(frozen=True)
class Request:
    prompt: int
    new: int = 0  # If there are any, only their time counts.

    @property
    def name(self) -> str:
        return f"GPT-2, {self.new} new tokens" if self.new else f"GPT-2, a prompt of {self.prompt}"

    @property
    def work(self) -> Work:
        tokens, passes = self.new or self.prompt, self.new or 1
        layers, head = LAYERS * 12 * WIDTH**2, VOCABULARY * WIDTH
        return Work(
            {"int8": tokens * layers + passes * head, "f32": LAYERS * WIDTH * tokens**2}, passes * (layers + head)
        )


CHECKED = Request(256)  # All errors are measured on these tokens.
GENERATION = Request(1, new=128)  # It has the most peers, so it lends its errors to the other prompts.
REQUESTS = [Request(1), Request(16), CHECKED, Request(1000), GENERATION]


def checkpoint(bench: Bench) -> Path:
    files = ["config.json", "model.safetensors", "tokenizer.json"]
    return bench.cached("gpt2", lambda to: snapshot_download(CHECKPOINT, local_dir=to, allow_patterns=files))


@functools.cache
def passage_ids(bench: Bench, count: int) -> np.ndarray:
    tokenizer = tokenizers.Tokenizer.from_file(str(checkpoint(bench) / "tokenizer.json"))
    return np.resize(np.array(tokenizer.encode(PASSAGE.read_text()).ids), count)


def write_reference(file: Path, bench: Bench) -> None:
    import torch  # PyTorch takes seconds to load, and only the first set-up needs it.
    import transformers

    model = transformers.GPT2LMHeadModel.from_pretrained(checkpoint(bench)).eval().requires_grad_(False)
    np.save(file, model(torch.from_numpy(passage_ids(bench, CHECKED.prompt))[None]).logits[0])


def divergence(bench: Bench, logits: np.ndarray) -> float:
    exact = log_softmax(np.load(bench.work / "exact_logits.npy").astype(np.float64), -1)
    return float((np.exp(exact) * (exact - log_softmax(logits.astype(np.float64), -1))).sum(-1).mean())


def write_gguf(file: Path, folder: Path, type_name: str) -> None:
    """As `llama-quantize --pure` would, it narrows every matrix but the positions. That suits speed, not the head."""
    pairs = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))["model"]
    tokens = sorted(pairs["vocab"], key=pairs["vocab"].get)
    vocabulary: dict[str, object] = {"model": "gpt2", "pre": "gpt-2", "tokens": tokens}
    vocabulary |= {"merges": pairs["merges"], "bos_token_id": END_OF_TEXT, "eos_token_id": END_OF_TEXT}
    sizes = {"context_length": 1024, "block_count": LAYERS, "embedding_length": WIDTH, "feed_forward_length": 4 * WIDTH}
    settings = {f"gpt2.{key}": value for key, value in sizes.items()} | {
        "gpt2.attention.head_count": HEADS,
        "gpt2.attention.layer_norm_epsilon": 1e-5,
        **{f"tokenizer.ggml.{key}": value for key, value in vocabulary.items()},
    }
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.GPT2, LAYERS)

    def tensors() -> Iterator[_gguf.Tensor]:
        for source, values in load_file(folder / "model.safetensors").items():
            if name := names.get_name(f"transformer.{source}", (".weight", ".bias")):
                is_narrowed = values.ndim == 2 and "wpe" not in source
                yield name, values.T if source.startswith("h.") else values, type_name if is_narrowed else "F32"

    _gguf.write(file, "gpt2", settings, tensors())


def write_ctranslate2(folder: Path, source: Path) -> None:
    from ctranslate2.converters import TransformersConverter

    TransformersConverter(str(source)).convert(str(folder), quantization="int8", force=True)


def llama_variable(bench: Bench) -> str:
    return f"LLAMA_BENCH_{bench.cap.upper()}" if bench.cap else "LLAMA_BENCH"


def prepare(bench: Bench) -> None:
    source = checkpoint(bench)
    bench.cached("exact_logits.npy", lambda file: write_reference(file, bench))
    for name, (has_cache, narrow_head) in GRAPHS.items():
        bench.cached(
            name, functools.partial(_gpt2_graph.write, checkpoint=source, has_cache=has_cache, narrow_head=narrow_head)
        )
    bench.cached("ctranslate2", lambda folder: write_ctranslate2(folder, source))
    if os.environ.get(llama_variable(bench)):
        for type_name in GGUF_TYPES:
            bench.cached(f"gguf/{type_name}.gguf", functools.partial(write_gguf, folder=source, type_name=type_name))
    else:
        print(f"\nskipped llama.cpp: {llama_variable(bench)} is not set")
    bench.imported(source, "int8")


def ours(bench: Bench, threads: int, request: Request) -> Contender:
    command = ["-m", bench.imported(checkpoint(bench), "int8"), "--threads", threads, "--ignore-end"]

    def prompt(length: int) -> list[object]:
        return [*command, "--ids", ",".join(map(str, passage_ids(bench, length)))]

    def seconds() -> float:
        [result] = bench.results("ingot-generate", *prompt(request.prompt), "--max-tokens", 1 + request.new)
        return float(result["seconds"] - result["prompt_seconds"] if request.new else result["prompt_seconds"])

    def turn() -> float:
        return statistics.median(seconds() for _ in range(1 if request.new else REPEATS))

    def error() -> float:
        bench.run("ingot-generate", *prompt(CHECKED.prompt), "--max-tokens", 0, "--logits", bench.work / "logits.npy")
        return divergence(bench, np.load(bench.work / "logits.npy"))

    return Contender("ingot int8", turn, error, request.work)


def open_vino_peers(bench: Bench, threads: int, request: Request) -> list[Peer]:
    def peers_for(graph: str, length: int | None = None) -> list[Peer]:
        load = functools.partial(_gpt2_graph.load, bench.work / graph, threads, length=length)
        return list(open_vino_int8_peers(bench, load))

    if not request.new:
        return peers_for("prompt.xml", request.prompt)
    narrowest = peers_for("cached_narrow_head.xml")[-1]
    return [*peers_for("cached.xml"), Peer(f"{narrowest.name}, head too", narrowest.load, minor=True)]


def on_open_vino(bench: Bench, peer: Peer, request: Request) -> Contender:
    ids = passage_ids(bench, request.prompt)

    def work(run: Runner) -> None:
        tokens = ids
        for start in range(request.new or 1):
            tokens = run(tokens, start).argmax(-1)

    def error(run: Runner) -> float:
        """With a cache, the last tokens come one by one."""
        checked, split = passage_ids(bench, CHECKED.prompt), CHECKED.prompt - (16 if request.new else 0)
        rows = [run(checked[:split], 0, all_logits=True).copy()]
        rows += [run(checked[at : at + 1], at).copy() for at in range(split, len(checked))]
        return divergence(bench, np.concatenate(rows))

    return peer.contender(work, error)


def ctranslate2_peer(bench: Bench, threads: int) -> Peer:
    def load() -> Runner:
        import ctranslate2

        generator = ctranslate2.Generator(str(bench.work / "ctranslate2"), compute_type="int8", intra_threads=threads)
        return lambda method, *arguments, **options: getattr(generator, method)(*arguments, **options)

    return Peer("CTranslate2 int8", load, minor=True)


def on_ctranslate2(bench: Bench, peer: Peer, request: Request) -> Contender:
    ids = passage_ids(bench, request.prompt).tolist()
    tokenizer = tokenizers.Tokenizer.from_file(str(checkpoint(bench) / "tokenizer.json"))
    pieces = [*map(tokenizer.id_to_token, ids)]
    options = {"min_length": request.new or 1, "max_length": request.new or 1, "include_prompt_in_result": False}

    def error(call: Runner) -> float:
        return divergence(bench, np.array(call("forward_batch", [passage_ids(bench, CHECKED.prompt).tolist()]))[0])

    return peer.contender(lambda call: call("generate_batch", [pieces], **options), error)


def llama_cpp(bench: Bench, program: Path, threads: int, type_name: str, request: Request) -> Contender:
    command = ["-m", bench.work / f"gguf/{type_name}.gguf", "-t", threads]

    def turn() -> float:
        sizes = ["-p", 0 if request.new else request.prompt, "-n", request.new]
        return float(json.loads(bench.run(program, *command, *sizes, "-r", 1, "-o", "json"))[0]["avg_ns"]) / 1e9

    def error() -> float:
        file = bench.work / "results.gguf"
        bench.run(program.with_stem("llama-results"), *command, "-p", PASSAGE.read_text(), "--output", file)
        ids, logits = (tensor.data.ravel() for tensor in gguf.GGUFReader(file).tensors)
        if not np.array_equal(ids[: CHECKED.prompt], passage_ids(bench, CHECKED.prompt)):
            raise RuntimeError("llama.cpp splits the passage into other tokens")
        return divergence(bench, logits.reshape(-1, VOCABULARY)[: CHECKED.prompt])

    measure: Callable[[], float] | None = error if program.with_stem("llama-results").exists() else None
    return Contender(f"llama.cpp {type_name}", turn, measure, minor=request.prompt >= CHECKED.prompt)


def jobs(bench: Bench, threads: int) -> Iterator[Job]:
    ctranslate2, program = ctranslate2_peer(bench, threads), os.environ.get(llama_variable(bench))
    for request in REQUESTS:
        contenders = [ours(bench, threads, request), on_ctranslate2(bench, ctranslate2, request)]
        contenders += [on_open_vino(bench, peer, request) for peer in open_vino_peers(bench, threads, request)]
        if program:
            contenders += [llama_cpp(bench, Path(program).resolve(), threads, each, request) for each in GGUF_TYPES]
        yield Job(request.name, contenders, errors_of="" if request in (CHECKED, GENERATION) else GENERATION.name)
