"""Writes most of tests/import/files with each format's own library. The values are ours; the tests repeat them."""

import argparse
import collections
from pathlib import Path

import numpy as np
import onnx
import openvino
import openvino.opset13 as ops
import safetensors.torch
import timm
import torch
import torchvision
import transformers
from onnx import TensorProto, helper, numpy_helper

FILES = Path(__file__).parent / "files"
MATRIX = np.arange(6, dtype=np.float32).reshape(2, 3)


def write_pytorch() -> None:
    base = torch.arange(12.0).reshape(3, 4)
    views = collections.OrderedDict(
        plain=base,
        transposed=base.t(),
        sliced=base[1:, 1::2],
        expanded=torch.tensor([1.0, 2.0]).expand(2, 2),
        half=torch.tensor([1.5, -2.0]).half(),
        brain=torch.tensor([1.5, -2.0]).bfloat16(),
        count=torch.tensor(7),
        empty=torch.zeros(0, 3),
        parameter=torch.nn.Parameter(torch.tensor([0.25])),
    )
    for protocol in (2, 4):
        torch.save(views, FILES / f"protocol{protocol}.pt", pickle_protocol=protocol)
    torch.save(views, FILES / "old.pt", pickle_protocol=3, _use_new_zipfile_serialization=False)

    layer = torch.nn.Linear(2, 1, bias=False)
    layer.weight.data = torch.tensor([[1.0, 2.0]])
    optimizer = torch.optim.Adam(layer.parameters(), lr=0)
    layer(torch.ones(2)).backward()
    optimizer.step()
    extras = [argparse.Namespace(rate=0.1), np.float64(0.5), {1}, frozenset([2]), bytearray(b"a"), 2**70]
    training = {"optimizer": optimizer.state_dict(), "state_dict": layer.state_dict(), "extras": extras}
    torch.save(training, FILES / "training.pt", pickle_protocol=5)
    torch.save(layer, FILES / "module.pt")


def write_onnx() -> None:
    initializers = [
        numpy_helper.from_array(MATRIX, "onnx::MatMul_7"),
        numpy_helper.from_array(np.arange(12, dtype=np.float32).reshape(1, 4, 3), "table"),
        helper.make_tensor("floats", TensorProto.FLOAT, [2], [1.5, -2.0]),
        helper.make_tensor("halves", TensorProto.FLOAT16, [2], [1.5, -2.0]),
        helper.make_tensor("longs", TensorProto.INT64, [2], [300, -2]),
        helper.make_tensor("nibbles", TensorProto.INT4, [3], [-8, 7, -1]),
    ]
    nodes = [
        helper.make_node("Constant", [], ["half"], value=helper.make_tensor("", TensorProto.FLOAT, [], [0.5])),
        helper.make_node("Gemm", ["x", "onnx::MatMul_7"], ["y"], name="/fc/Gemm", transB=1, alpha=0.5),
    ]
    model = helper.make_model(helper.make_graph(nodes, "graph", [], [], initializers))
    onnx.save(model, FILES / "inside.onnx")
    (FILES / "outside.data").unlink(missing_ok=True)
    onnx.save(model, FILES / "outside.onnx", save_as_external_data=True, location="outside.data", size_threshold=0)


def write_openvino() -> None:
    weight = ops.constant(MATRIX, name="fc.weight")
    weight.output(0).set_names({"fc.weight", "tied,weight"})
    codes = ops.constant(np.array([[1, 2], [3, 15]], np.uint8), openvino.Type.u4, name="codes")
    zero_point = ops.convert(ops.constant(np.array([[1], [3]], np.uint8)), "f32")
    restored = ops.multiply(ops.subtract(ops.convert(codes, "f32"), zero_point), np.array([[0.5], [2]], np.float32))
    x = ops.parameter([1, 3], np.float32)
    y = ops.matmul(ops.matmul(x, weight, False, True, name="first"), restored, False, False, name="second")
    openvino.save_model(openvino.Model([y], [x]), FILES / "ir.xml", compress_to_fp16=True)


def write_mobilenet_names() -> None:
    """A line for each convolution in the order of execution: its name and its batch norm's, in three libraries."""
    columns = []
    for model in (
        timm.create_model("mobilenetv2_100"),
        torchvision.models.mobilenet_v2(),
        transformers.MobileNetV2ForImageClassification(transformers.MobileNetV2Config()),
    ):
        called: list[str] = []
        for name, module in model.named_modules():
            if isinstance(module, torch.nn.Conv2d | torch.nn.BatchNorm2d):
                module.register_forward_hook(lambda *_, name=name, called=called: called.append(name))
        model.eval()(torch.zeros(1, 3, 32, 32))
        columns += [called[0::2], called[1::2]]
    (FILES / "mobilenet_v2_names.txt").write_text("".join(" ".join(row) + "\n" for row in zip(*columns, strict=True)))


def main() -> None:
    write_pytorch()
    write_onnx()
    write_openvino()
    write_mobilenet_names()
    np.save(FILES / "fortran.npy", np.asfortranarray(MATRIX.astype(">f8")))
    tensors = {"fc.weight": torch.tensor(MATRIX).half(), '"}}; #error ??/ \\ é': torch.tensor(7.0)}
    safetensors.torch.save_file(tensors, FILES / "awkward.safetensors", metadata={"format": "pt"})


if __name__ == "__main__":
    main()
