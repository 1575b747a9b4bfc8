"""GPT-2 for OpenVINO, with a cache in the form that its CPU plug-in fuses, or with none, which reads prompts faster."""

from pathlib import Path
from typing import Any

import numpy as np
import openvino
from openvino import Node
from openvino import opset13 as ops
from openvino.op.util import Variable, VariableInfo
from safetensors.numpy import load_file

from peers import Runner
from peers._runtimes import open_vino_request

WIDTH, HEADS, LAYERS = 768, 12, 12


class Graph:
    def __init__(self, checkpoint: Path, has_cache: bool) -> None:
        self.has_cache = has_cache
        self.weights = load_file(checkpoint / "model.safetensors")
        self.tokens = ops.parameter([2, 1, -1], np.int64)  # Their ids, and their positions.
        self.wanted = ops.parameter([-1], np.int64)  # The tokens whose logits are computed.
        self.beams = ops.parameter([-1], np.int32, name="beam_idx")
        self.assignments: list[Node] = []

    def linear(self, name: str, x: Node) -> Node:
        weights = self.weights[f"{name}.weight"].T.copy()
        return ops.add(ops.matmul(x, weights, False, True), self.weights[f"{name}.bias"])

    def norm(self, name: str, x: Node) -> Node:
        standard = ops.mvn(x, [-1], True, 1e-5, "inside_sqrt")
        return ops.add(ops.multiply(standard, self.weights[f"{name}.weight"]), self.weights[f"{name}.bias"])

    def cached(self, name: str, new: Node) -> Node:
        if not self.has_cache:
            return new
        description = VariableInfo()
        description.data_shape = openvino.PartialShape([-1, HEADS, -1, WIDTH // HEADS])
        description.data_type, description.variable_id = openvino.Type.f32, name
        variable = Variable(description)
        past = ops.read_value(ops.constant(np.zeros((1, HEADS, 0, WIDTH // HEADS), np.float32)), variable)
        joined = ops.concat([ops.gather(past, self.beams, 0), new], 2)
        self.assignments.append(ops.assign(joined, variable))
        return joined

    def attention(self, name: str, x: Node) -> Node:
        parts = ops.split(self.linear(f"{name}.c_attn", x), 2, 3).outputs()
        q, k, v = (ops.transpose(ops.reshape(x, [0, 0, HEADS, WIDTH // HEADS], True), [0, 2, 1, 3]) for x in parts)
        mixed = ops.scaled_dot_product_attention(
            q, self.cached(f"{name}.k", k), self.cached(f"{name}.v", v), causal=True
        )
        return self.linear(f"{name}.c_proj", ops.reshape(ops.transpose(mixed, [0, 2, 1, 3]), [0, 0, WIDTH], True))

    def model(self) -> openvino.Model:
        table, places = self.weights["wte.weight"], self.weights["wpe.weight"]
        ids, positions = (ops.gather(self.tokens, row, 0) for row in range(2))
        x = ops.add(ops.gather(table, ids, 0), ops.gather(places, positions, 0))
        for block in (f"h.{index}" for index in range(LAYERS)):
            x = ops.add(x, self.attention(f"{block}.attn", self.norm(f"{block}.ln_1", x)))
            hidden = ops.gelu(self.linear(f"{block}.mlp.c_fc", self.norm(f"{block}.ln_2", x)), "tanh")
            x = ops.add(x, self.linear(f"{block}.mlp.c_proj", hidden))
        # Taking the mean row off moves all logits alike, and lets the head survive int8.
        head = table - table.mean(0)
        logits = ops.matmul(self.norm("ln_f", ops.gather(x, self.wanted, 1)), head, False, True, name="head")
        return openvino.Model([ops.result(logits)], self.assignments, [self.tokens, self.wanted, self.beams])


def write(file: Path, checkpoint: Path, has_cache: bool, narrow_head: bool) -> None:
    """Matrices in int8, and all else in f16."""
    import nncf

    kept = nncf.IgnoredScope(types=["Gather"], names=[] if narrow_head else ["head"])
    openvino.save_model(nncf.compress_weights(Graph(checkpoint, has_cache).model(), ignored_scope=kept), file)


def load(file: Path, threads: int, precision: str, length: int | None = None, **settings: Any) -> Runner:
    """`length` fixes the tokens of each call."""
    shape = [2, 1, length] if length else None
    request = open_vino_request(file, threads, precision, shape, KV_CACHE_PRECISION="f16", **settings)
    one_beam = np.zeros(1, np.int32)

    def run(ids: np.ndarray, start: int, all_logits: bool = False) -> np.ndarray:
        """The logits of `ids`, or of the last alone, after the `start` tokens of earlier calls."""
        if start == 0:
            request.reset_state()
        rows = np.arange(len(ids))
        inputs = [np.stack([ids, start + rows])[:, None], rows if all_logits else rows[-1:], one_beam]
        return np.asarray(request.infer(inputs, share_inputs=True, share_outputs=True)[0][0])

    return run
