"""GPT-2 reading a prompt, and generating from a prompt of one token.

llama.cpp takes part if LLAMA_BENCH names its llama-bench program. Build that for your CPU: packaged ones are slower.
It leaves out the choice of each token, and gives no logits, so its error is shown as nan.
OpenVINO runs only the layers: it has no embedding or head to compute, and keeps no cache.
"""

import functools
import json
import math
import os
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import snapshot_download

from peers import Bench, Contender
from peers._runtimes import open_vino, open_vino_has_bf16

CHECKPOINT = "openai-community/gpt2"
PASSAGE = Path(__file__).resolve().parents[2] / "tests/examples/generate/passage.txt"
PROMPT_TOKENS = 256
NEW_TOKENS = 128
PROMPT_JOB = f"GPT-2, a prompt of {PROMPT_TOKENS} tokens; the error is the KL divergence from PyTorch"
GENERATION_JOB = f"GPT-2, {NEW_TOKENS} new tokens; the error is that on the prompt"
GGUF_TYPES = ("F16", "Q8_0")
REPEATS = 3


def checkpoint(bench: Bench) -> Path:
    files = ["config.json", "model.safetensors", "tokenizer.json"]
    return bench.cached("gpt2", lambda to: snapshot_download(CHECKPOINT, local_dir=to, allow_patterns=files))


@functools.cache
def torch_model(bench: Bench) -> Any:
    import transformers  # PyTorch takes seconds to load, and only the first set-up needs it.

    return transformers.GPT2LMHeadModel.from_pretrained(checkpoint(bench)).eval().requires_grad_(False)


def write_reference(file: Path, bench: Bench) -> None:
    import tokenizers
    import torch

    tokenizer = tokenizers.Tokenizer.from_file(str(checkpoint(bench) / "tokenizer.json"))
    ids = torch.tensor([tokenizer.encode(PASSAGE.read_text()).ids[:PROMPT_TOKENS]])
    model = torch_model(bench)
    embedded = model.transformer.wte(ids) + model.transformer.wpe.weight[:PROMPT_TOKENS]
    np.savez(file, ids=ids[0], embedded=embedded, head=model.lm_head.weight, logits=model(ids).logits[0])


def write_openvino(file: Path, bench: Bench) -> None:
    import nncf
    import openvino
    import torch

    class Layers(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.body = torch_model(bench).transformer

        def forward(self, x: torch.Tensor) -> torch.Tensor:
            for block in self.body.h:
                heads = block.attn.c_attn(block.ln_1(x)).view(1, PROMPT_TOKENS, 3, 12, 64).permute(2, 0, 3, 1, 4)
                mixed = torch.nn.functional.scaled_dot_product_attention(*heads.unbind(), is_causal=True)
                x = x + block.attn.c_proj(mixed.transpose(1, 2).flatten(2))
                hidden = torch.nn.functional.gelu(block.mlp.c_fc(block.ln_2(x)), approximate="tanh")
                x = x + block.mlp.c_proj(hidden)
            return self.body.ln_f(x)

    sample = torch.zeros(1, PROMPT_TOKENS, 768)
    graph = openvino.convert_model(torch.export.export(Layers(), (sample,)), input=list(sample.shape))
    openvino.save_model(nncf.compress_weights(graph), file, compress_to_fp16=False)


def write_gguf(file: Path, bench: Bench, type_name: str) -> None:
    """As llama-quantize would, it narrows every matrix but the positions."""
    import gguf

    model = torch_model(bench)
    config = model.config
    writer = gguf.GGUFWriter(file, "gpt2")
    writer.add_tokenizer_model("none")  # llama-bench draws ids, and reads no text.
    writer.add_vocab_size(config.vocab_size)
    writer.add_context_length(config.n_positions)
    writer.add_block_count(config.n_layer)
    writer.add_head_count(config.n_head)
    writer.add_embedding_length(config.n_embd)
    writer.add_feed_forward_length(4 * config.n_embd)
    writer.add_layer_norm_eps(config.layer_norm_epsilon)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.GPT2, config.n_layer)
    for name, parameter in model.named_parameters():
        values = np.ascontiguousarray(parameter.t() if ".h." in name else parameter)
        kind = gguf.GGMLQuantizationType[type_name if values.ndim == 2 and "wpe" not in name else "F32"]
        writer.add_tensor(names.get_name(name, (".weight", ".bias")), gguf.quantize(values, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def llama_bench(bench: Bench) -> Path | None:
    """Its instruction set is fixed when it is built, so it cannot be capped."""
    return Path(os.environ["LLAMA_BENCH"]).resolve() if os.environ.get("LLAMA_BENCH") and not bench.avx2 else None


def prepare(bench: Bench) -> None:
    bench.cached("reference.npz", lambda file: write_reference(file, bench))
    bench.cached("int8.xml", lambda file: write_openvino(file, bench))
    for type_name in GGUF_TYPES if llama_bench(bench) else ():
        bench.cached(f"{type_name}.gguf", functools.partial(write_gguf, bench=bench, type_name=type_name))
    bench.imported(checkpoint(bench), "int8")


def divergence(logits: np.ndarray, exact: np.ndarray) -> float:
    def log_softmax(x: np.ndarray) -> np.ndarray:
        x = x.astype(np.float64) - x.max(-1, keepdims=True)
        return x - np.log(np.exp(x).sum(-1, keepdims=True))

    want = log_softmax(exact)
    return float((np.exp(want) * (want - log_softmax(logits))).sum(-1).mean())


def ours(bench: Bench, threads: int, reference: Any) -> Iterator[Contender]:
    command = ["-m", bench.imported(checkpoint(bench), "int8"), "--threads", threads, "--ignore-end", "--ids"]
    prompt = ",".join(map(str, reference["ids"]))
    bench.run("ingot-generate", *command, prompt, "--max-tokens", 0, "--logits", bench.work / "logits.npy")
    error = divergence(np.load(bench.work / "logits.npy"), reference["logits"])

    def read_prompt() -> float:
        runs = (bench.results("ingot-generate", *command, prompt, "--max-tokens", 1)[0] for _ in range(REPEATS))
        return float(statistics.median(run["prompt_seconds"] for run in runs))

    def generate() -> float:
        result = bench.results("ingot-generate", *command, 50256, "--max-tokens", 1 + NEW_TOKENS)[0]
        return float(result["seconds"] - result["prompt_seconds"])

    yield Contender("ingot int8", read_prompt, error, PROMPT_JOB)
    yield Contender("ingot int8", generate, error, GENERATION_JOB)


def openvino_int8(bench: Bench, threads: int, reference: Any) -> Contender:
    precision = "bf16" if open_vino_has_bf16() and not bench.avx2 else "f32"
    run = open_vino(bench.work / "int8.xml", threads, precision)
    embedded = reference["embedded"]

    def seconds() -> float:
        start = time.perf_counter()
        run(embedded)
        return time.perf_counter() - start

    def turn() -> float:
        return statistics.median(seconds() for _ in range(REPEATS))

    error = divergence(run(embedded)[0] @ reference["head"].T, reference["logits"])
    return Contender(f"OpenVINO int8 weights, {precision}", turn, error, PROMPT_JOB)


def llama_cpp(bench: Bench, program: Path, threads: int, type_name: str) -> Iterator[Contender]:
    def turn(prompt: int, new: int) -> float:
        flags = ["-m", bench.work / f"{type_name}.gguf", "-t", threads, "-p", prompt, "-n", new, "-r", 1, "-o", "json"]
        return float(json.loads(bench.run(str(program), *flags))[0]["avg_ns"]) / 1e9

    yield Contender(f"llama.cpp {type_name}", lambda: turn(PROMPT_TOKENS, 0), math.nan, PROMPT_JOB)
    yield Contender(f"llama.cpp {type_name}", lambda: turn(0, NEW_TOKENS), math.nan, GENERATION_JOB)


def contenders(bench: Bench, threads: int) -> Iterator[Contender]:
    reference = np.load(bench.work / "reference.npz")
    yield from ours(bench, threads, reference)
    yield openvino_int8(bench, threads, reference)
    if program := llama_bench(bench):
        for type_name in GGUF_TYPES:
            yield from llama_cpp(bench, program, threads, type_name)
