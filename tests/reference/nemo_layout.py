"""Writes a transformers FastConformer as NeMo and its ONNX export would have it."""

import io
import json
import re
import tarfile
from pathlib import Path
from typing import Any

import onnx
import torch

RENAMINGS = [
    (r"subsampling\.conv_in", "pre_encode.conv.0"),
    (r"subsampling\.layers\.0\.depthwise_conv", "pre_encode.conv.2"),
    (r"subsampling\.layers\.0\.pointwise_conv", "pre_encode.conv.3"),
    (r"subsampling\.layers\.1\.depthwise_conv", "pre_encode.conv.5"),
    (r"subsampling\.layers\.1\.pointwise_conv", "pre_encode.conv.6"),
    (r"subsampling\.layers", "pre_encode.conv"),
    (r"subsampling\.linear", "pre_encode.out"),
    (r"relative_k_proj", "linear_pos"),
    (r"\.o_proj", ".linear_out"),
    (r"\.([qkv])_proj", r".linear_\1"),
    (r"\.bias_([uv])", r".pos_bias_\1"),
    (r"conv\.norm", "conv.batch_norm"),
    (r"prompt_projector\.linear_1", "prompt_kernel.0"),
    (r"prompt_projector\.linear_2", "prompt_kernel.2"),
    (r"encoder_projector", "joint.enc"),
    (r"decoder\.embedding", "decoder.prediction.embed"),
    (r"decoder\.lstm", "decoder.prediction.dec_rnn.lstm"),
    (r"decoder\.decoder_projector", "joint.pred"),
    (r"joint\.head", "joint.joint_net.2"),
    (r"ctc_head", "decoder.decoder_layers.0"),
]


def nemo_tensors(model: Any) -> dict[str, torch.Tensor]:
    renamed = {}
    for name, tensor in model.state_dict().items():
        for pattern, replacement in RENAMINGS:
            name = re.sub(pattern, replacement, name)
        renamed[name] = tensor
    return renamed


def sentencepiece_model(pieces: list[str]) -> bytes:
    def first_field(content: bytes) -> bytes:
        return bytes([0x0A, len(content)]) + content

    return b"".join(first_field(first_field(piece.encode())) for piece in pieces)


def write_nemo(path: Path, model: Any, pieces: list[str], config: dict[str, Any]) -> Path:
    weights = io.BytesIO()
    torch.save(nemo_tensors(model), weights)
    members = {
        "./model_config.yaml": json.dumps(config).encode(),
        "./model_weights.ckpt": weights.getvalue(),
        f"./{'0a' * 16}_tokenizer.model": sentencepiece_model(pieces),
    }
    with tarfile.open(path, "w:gz", compresslevel=1) as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return path


def exported_matrices() -> dict[str, str]:
    """The weight behind each `val_N` of the export that the burn-onnx seed describes."""
    feed_forward = ["feed_forward{}.linear1", "feed_forward{}.linear2"]
    attention = [f"self_attn.linear_{kind}" for kind in ("q", "k", "v", "pos", "out")]
    in_block = [name.format(1) for name in feed_forward] + attention + [name.format(2) for name in feed_forward]
    layers = {153: "encoder.pre_encode.out", 3853: "prompt_kernel.0", 3855: "prompt_kernel.2"}
    for block in range(24):
        numbers = [285 + 143 * block + step for step in (0, 2, 21, 28, 35, 42, 101, 136, 138)]
        first_numbers = [280, 282, 302, 309, 316, 323, 385, 421, 423]
        for number, name in zip(numbers if block else first_numbers, in_block, strict=True):
            layers[number] = f"encoder.layers.{block}.{name}"
    return {f"val_{number}": f"{layer}.weight" for number, layer in layers.items()}


def write_onnx(path: Path, model: Any, burn_table: str) -> Path:
    """The initializers that the table names, with external data. The graph's own constants are zeros."""
    tensors = nemo_tensors(model)
    tensors |= {key: tensors[name].T for key, name in exported_matrices().items()}
    rows = {key: shape for shape, key in re.findall(r'Some\(&(\[[\d, ]*\])\), source: Param\("([^"]+)"', burn_table)}
    initializers = []
    with path.with_suffix(".data").open("wb") as data:
        for key, shape in rows.items():
            values = tensors[key] if key in tensors else torch.zeros(json.loads(shape))
            tensor = onnx.TensorProto(name=key, data_type=onnx.TensorProto.FLOAT, dims=values.shape)
            tensor.data_location = onnx.TensorProto.EXTERNAL
            offset = data.tell()
            length = data.write(values.contiguous().numpy().data)
            for field, value in (("location", Path(data.name).name), ("offset", offset), ("length", length)):
                tensor.external_data.add(key=field, value=str(value))
            initializers.append(tensor)
    graph = onnx.helper.make_graph([], "encoder", [], [], initializers)
    path.write_bytes(onnx.helper.make_model(graph).SerializeToString())
    return path
