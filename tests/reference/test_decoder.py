"""ingot-generate against transformers' trained GPT-2 and its OPT with random weights, and against tokenizers."""

import json
import random
import subprocess
import sys
import unicodedata
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import tokenizers
import torch
import transformers
from huggingface_hub import snapshot_download
from programs import BUILD, CHECKOUT, build_example, import_checkpoint, run

GPT2 = "openai-community/gpt2"
PASSAGE = (CHECKOUT / "tests/examples/generate/passage.txt").read_text()
MAX_DIVERGENCE = 0.005
RANDOM_F32_ERROR = 5e-5
TINY = {"hidden_size": 8, "word_embed_proj_dim": 8, "num_attention_heads": 2, "ffn_dim": 32, "num_hidden_layers": 2}
OPT_350M = {
    "hidden_size": 1024,
    "word_embed_proj_dim": 512,
    "num_attention_heads": 16,
    "ffn_dim": 4096,
    "num_hidden_layers": 24,
    "do_layer_norm_before": False,
}


def download(repository: str) -> Path:
    files = ["config.json", "model.safetensors", "tokenizer.json", "vocab.json", "merges.txt"]
    return Path(snapshot_download(repository, allow_patterns=files))


def generate(weights: Path, prompt: str, *flags: object, program: str | Path = "ingot-generate") -> dict[str, Any]:
    command = [BUILD / "bin" / program, "-m", weights, "-", "--json", *flags]
    done = subprocess.run(list(map(str, command)), input=prompt.encode(), stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def our_logits(weights: Path, ids: list[int], program: str | Path = "ingot-generate") -> np.ndarray:
    output = weights.with_suffix(".npy")
    generate(weights, str(ids)[1:-1], "--ids", "--max-tokens", 0, "--logits", output, program=program)
    return np.load(output)


def their_logits(model: Any, ids: list[int]) -> np.ndarray:
    with torch.no_grad():
        return np.asarray(model(torch.tensor([ids])).logits[0])


def divergence(logits: np.ndarray, exact: np.ndarray) -> float:
    got, want = (torch.from_numpy(each).double().log_softmax(-1) for each in (logits, exact))
    return float((want.exp() * (want - got)).sum(-1).mean())


def random_opt(**sizes: object) -> Any:
    """Its biases and norms all differ, unlike a new model's, and its values survive f16."""
    torch.manual_seed(0)
    model = transformers.OPTForCausalLM(transformers.OPTConfig(**sizes)).eval().requires_grad_(False)
    for parameter in model.parameters():
        if parameter.ndim == 1:
            parameter += 0.1 * torch.randn_like(parameter)
        elif parameter.shape[1] <= TINY["ffn_dim"]:
            parameter *= 15
    return model.half().float()


def random_ids(count: int) -> list[int]:
    return [2, *random.Random(0).sample(range(50272), count - 2), 50271]


@pytest.mark.parametrize("repository", [GPT2, "distilbert/distilgpt2"])
def test_trained_by_default(repository: str, tmp_path: Path) -> None:
    folder = download(repository)
    ids = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json")).encode(PASSAGE).ids
    exact = their_logits(transformers.GPT2LMHeadModel.from_pretrained(folder), ids)
    assert divergence(our_logits(import_checkpoint(folder, tmp_path / "model"), ids), exact) < MAX_DIVERGENCE


def test_gpt2_in_f32(tmp_path: Path) -> None:
    weights = import_checkpoint(download(GPT2), tmp_path / "model", "--precision", "f32")
    model = transformers.GPT2LMHeadModel.from_pretrained(download(GPT2))
    result = generate(weights, PASSAGE, "--max-tokens", 40)
    ids = result["prompt_ids"] + result["tokens"]
    # The logits pass -300, so f32 rounding shows: transformers' own is the measure.
    theirs = their_logits(model, ids)
    exact = their_logits(model.double(), ids)
    assert np.abs(our_logits(weights, ids) - exact).max() < 2 * np.abs(theirs - exact).max()
    predictions = torch.from_numpy(exact[-41:-1]).log_softmax(-1).max(-1)
    assert result["tokens"] == predictions.indices.tolist()
    assert np.abs(np.array(result["log_probabilities"]) - predictions.values.numpy()).max() < 1e-3


def check_full_size(model: Any, folder: Path) -> None:
    ids = random_ids(150)
    exact = their_logits(model, ids)
    assert exact.std(axis=0).mean() > 100 * RANDOM_F32_ERROR, "the logits must depend on the text"
    program = build_example("generate", folder / "hub", folder / "build", "--precision f32")
    assert np.abs(our_logits(folder / "build/checkpoint.ingot", ids, program) - exact).max() < RANDOM_F32_ERROR
    narrow = our_logits(import_checkpoint(folder / "hub", folder / "narrow"), ids)
    assert np.linalg.norm(narrow - exact) < 0.05 * np.linalg.norm(exact)


def test_opt_125m_from_an_f16_pytorch_file(tmp_path: Path) -> None:
    model = random_opt()
    model.config.save_pretrained(tmp_path / "hub")
    torch.save(model.half().state_dict(), tmp_path / "hub/pytorch_model.bin")
    check_full_size(model.float(), tmp_path)


def test_opt_350m_from_shards_without_prefix_or_head(tmp_path: Path) -> None:
    model = random_opt(**OPT_350M)
    model.model.half().save_pretrained(tmp_path / "hub", max_shard_size="300MB")
    assert (tmp_path / "hub/model.safetensors.index.json").exists()
    check_full_size(model.float(), tmp_path)


def test_opt_from_an_f16_openvino_export(tmp_path: Path) -> None:
    openvino = pytest.importorskip("openvino")

    class Logits(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.opt = random_opt(**TINY)

        def forward(self, ids: torch.Tensor, positions: torch.Tensor) -> torch.Tensor:
            length = ids.shape[1]
            future = torch.full((1, 1, length, length), -1e4).triu(1)
            return self.opt(ids, future, position_ids=positions, use_cache=False).logits

    model, ids = Logits().eval(), random_ids(20)
    torch.onnx.export(model, (torch.tensor([ids]), torch.arange(len(ids))[None]), tmp_path / "opt.onnx", dynamo=False)
    openvino.save_model(openvino.convert_model(tmp_path / "opt.onnx"), tmp_path / "opt.xml", compress_to_fp16=True)
    weights = import_checkpoint(tmp_path / "opt.xml", tmp_path / "model", "--heads", 2)
    assert np.abs(our_logits(weights, ids) - their_logits(model.opt, ids)).max() < RANDOM_F32_ERROR


def random_texts(count: int) -> list[str]:
    """Python's Unicode is older than that of both sides, so both know its characters."""
    chance = random.Random(0)
    known = [
        each for each in map(chr, range(sys.maxunicode + 1)) if unicodedata.category(each) not in ("Cn", "Cs", "Co")
    ]
    spaces = [each for each in known if each.isspace()]
    parts = [
        "'",
        "'s",
        "'t",
        "'re",
        "'ve",
        "'m",
        "'ll",
        "'d",
        "'S",
        " ",
        " ",
        "  ",
        "\r\n",
        "<|",
        "42",
        *PASSAGE.split()[:9],
    ]
    pools = [known, known[:128], known[:2000], spaces, parts, parts]
    return ["".join(chance.choice(chance.choice(pools)) for _ in range(chance.randint(1, 12))) for _ in range(count)]


@pytest.mark.parametrize("files", [["tokenizer.json"], ["vocab.json", "merges.txt"]])
def test_tokenizer_on_random_unicode(files: list[str], tmp_path: Path) -> None:
    """A tiny OPT carries GPT-2's tokenizer, so that the model takes no time. It prepends its start token, 2."""
    random_opt(**TINY).save_pretrained(tmp_path / "hub")
    for name in files:
        (tmp_path / "hub" / name).symlink_to(download(GPT2) / name)
    weights = import_checkpoint(tmp_path / "hub", tmp_path / "model")
    reference = tokenizers.Tokenizer.from_file(str(download(GPT2) / "tokenizer.json"))
    texts = random_texts(10_000)
    for first in range(0, len(texts), 80):
        text = "<|endoftext|>".join(["", *texts[first : first + 80]])
        result = generate(weights, text, "--seed", first, "--max-tokens", 100, "--ignore-end")
        assert result["prompt_ids"] == [2, *reference.encode(text).ids]
        assert result["text"] == reference.decode(result["tokens"], skip_special_tokens=False)


def test_the_last_ids_of_opt_have_no_text(tmp_path: Path) -> None:
    model = random_opt(**TINY)
    model.model.decoder.final_layer_norm.bias += 10
    model.lm_head.weight[-1] = 1
    model.save_pretrained(tmp_path / "hub")
    (tmp_path / "hub/tokenizer.json").symlink_to(download(GPT2) / "tokenizer.json")
    weights = import_checkpoint(tmp_path / "hub", tmp_path / "model")
    assert generate(weights, "Hello", "--max-tokens", 3)["tokens"] == [50271] * 3
    assert run("ingot-generate", "-m", weights, "Hello").stdout == "\n"
