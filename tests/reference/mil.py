"""Runs the text of a Core ML program in PyTorch, in f32, and writes its weight.bin. It knows the operations of HiFT."""

import re
import struct
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch.nn import functional

STATEMENT = re.compile(r'(\w+) = (\w+)\((.*?)\)\[name = string\("[^"]*"\)(?:, val = (.*))?\];')
BLOB = re.compile(r"tensor<fp16, \[([\d, ]+)\]> (\w+) = const.*BLOBFILE.*uint64\((\d+)\)")


def blobs(text: str) -> dict[str, tuple[list[int], int]]:
    """The shape and the offset of each constant in weight.bin, in the text's order."""
    return {name: (list(map(int, shape.split(","))), int(offset)) for shape, name, offset in BLOB.findall(text)}


def write_weights(file: Path, text: str, values: dict[str, Any]) -> None:
    file.parent.mkdir(parents=True)
    with file.open("wb") as weights:
        weights.write(struct.pack("<II", len(values), 2))
        for name, (_, offset) in blobs(text).items():
            data = values[name].half().contiguous().numpy().tobytes()
            weights.seek(offset)
            weights.write(struct.pack("<IIQQ", 0xDEADBEEF, 1, len(data), offset + 64).ljust(64, b"\0") + data)


def literal(text: str) -> Any:
    kind, _, rest = text.partition("(")
    words = re.findall(r"[^\s,\[\]()\"]+", rest)
    parse: Callable[[str], Any] = str
    if "fp" in kind:
        parse = float.fromhex
    elif "int32" in kind:
        parse = int
    elif "bool" in kind:
        parse = "true".__eq__
    values = list(map(parse, words))
    if not kind.startswith("tensor"):
        return values[0]
    return torch.tensor(values).reshape(list(map(int, re.findall(r" \[?(\d+)", kind)))) if "fp" in kind else values


def convolution(function: Any) -> Any:
    def run(x: Any, weight: Any, strides: Any, pad: Any, dilations: Any, bias: Any = None, **_: Any) -> Any:
        assert pad[0] == pad[1]
        return function(x, weight, bias, stride=strides, padding=pad[0], dilation=dilations)

    return run


def slice_by_index(x: Any, begin: list[int], end: list[int], end_mask: list[bool]) -> Any:
    return x[tuple(slice(b, None if mask else e) for b, e, mask in zip(begin, end, end_mask, strict=True))]


OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: lambda x, name=name: getattr(x, name)() for name in ("abs", "cos", "exp", "sin", "tanh")},
    "add": lambda x, y: x + y,
    "cast": lambda x, dtype: x.float(),
    "clip": lambda x, alpha, beta: x.clamp(alpha, beta),
    "concat": lambda values, axis, interleave: torch.cat(values, axis),
    "conv": convolution(functional.conv1d),
    "conv_transpose": convolution(functional.conv_transpose1d),
    "cumsum": lambda x, axis, **_: x.cumsum(axis),
    "elu": lambda x, alpha: functional.elu(x, alpha),
    "expand_dims": lambda x, axes: x.unsqueeze(*axes),
    "greater": lambda x, y: x > y,
    "leaky_relu": lambda x, alpha: functional.leaky_relu(x, alpha),
    "linear": lambda x, weight, bias: functional.linear(x, weight, bias),
    "matmul": lambda x, y, **_: x @ y,
    "mul": lambda x, y: x * y,
    "pad": lambda x, pad, mode, constant_val: functional.pad(x, pad[-2:], mode),
    "pow": lambda x, y: x**y,
    "real_div": lambda x, y: x / y,
    "reshape": lambda x, shape: x.reshape(shape),
    "slice_by_index": slice_by_index,
    "squeeze": lambda x, axes: x.squeeze(*axes),
    "sub": lambda x, y: x - y,
    "transpose": lambda x, perm: x.permute(perm),
    "upsample_nearest_neighbor": lambda x, scale_factor_height, **_: x.repeat_interleave(scale_factor_height, -2),
}


def run(text: str, given: dict[str, Any], wanted: list[str]) -> list[Any]:
    """`given` holds the inputs and the blobs, and may replace any other constant."""
    values = dict(given)
    statements = STATEMENT.findall(text)
    last_use = {word: at for at, statement in enumerate(statements) for word in re.findall(r"\w+", statement[2])}
    for at, (name, operation, arguments, constant) in enumerate(statements):
        if operation == "const":
            values[name] = given[name] if name in given else literal(constant)
            continue
        inputs = {key: values[word] for key, word in re.findall(r"(\w+) = (\w+)", arguments)}
        for key, words in re.findall(r"(\w+) = \((.*?)\)", arguments):
            inputs[key] = [values[word] for word in words.split(", ")]
        values[name] = OPERATIONS[operation](**inputs)
        values = {word: value for word, value in values.items() if word in wanted or last_use.get(word, 0) > at}
    return [values[name] for name in wanted]
