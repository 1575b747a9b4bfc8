"""ncnn, and LiteRT with its XNNPACK kernels, for an ONNX graph of MobileNetV2. Neither can be capped at AVX2."""

import importlib.util
import shutil
import subprocess
from pathlib import Path
from typing import Any

import numpy as np

from peers import Runner


def write_ncnn(file: Path, graph: Path) -> None:
    package = importlib.util.find_spec("pnnx")  # Importing it would load PyTorch.
    assert package and package.origin
    flags = ["fp16=0", f"ncnnparam={file}", f"ncnnbin={file.with_suffix('.bin')}"]
    copy = shutil.copy(graph, file.parent)  # It writes its other files beside the graph.
    subprocess.run([Path(package.origin).with_name("pnnx"), copy, *flags], capture_output=True, check=True)


def ncnn_net(parameters: Path, threads: int) -> Runner:
    import ncnn

    net = ncnn.Net()
    net.opt.num_threads = threads
    net.opt.use_fp16_storage = net.opt.use_bf16_storage = False
    if net.load_param(str(parameters)) or net.load_model(str(parameters.with_suffix(".bin"))):
        raise RuntimeError(f"ncnn cannot load {parameters}")

    def run(image: np.ndarray) -> np.ndarray:
        with net.create_extractor() as extractor:
            extractor.input("in0", ncnn.Mat(image[0]))
            return np.array(extractor.extract("out0")[1]).reshape(1, -1)

    return run


class FlatGraph:
    """A LiteRT model under construction. Its official converters need TensorFlow or another release of PyTorch."""

    def __init__(self, input_shape: list[int]) -> None:
        from ai_edge_litert import schema_py_generated as schema

        self.schema = schema
        self.graph = schema.SubGraphT(tensors=[], operators=[], inputs=[0])
        self.model = schema.ModelT(version=3, subgraphs=[self.graph], buffers=[schema.BufferT()], operatorCodes=[])
        self.tensor(input_shape)

    def tensor(self, shape: list[int], **fields: int) -> int:
        self.graph.tensors.append(self.schema.TensorT(shape=shape, name=f"t{len(self.graph.tensors)}", **fields))
        return len(self.graph.tensors) - 1

    def constant(self, values: np.ndarray) -> int:
        self.model.buffers.append(self.schema.BufferT(data=np.frombuffer(values.tobytes(), np.uint8)))
        kind = getattr(self.schema.TensorType, values.dtype.name.upper())
        return self.tensor(list(values.shape), type=kind, buffer=len(self.model.buffers) - 1)

    def apply(self, name: str, inputs: list[int], shape: list[int], options: str, **values: int) -> int:
        code = getattr(self.schema.BuiltinOperator, name)
        self.model.operatorCodes.append(self.schema.OperatorCodeT(deprecatedBuiltinCode=code, builtinCode=code))
        self.graph.outputs = [self.tensor(shape)]
        operator = self.schema.OperatorT(len(self.graph.operators), inputs, self.graph.outputs)
        operator.builtinOptionsType = getattr(self.schema.BuiltinOptions, options)
        operator.builtinOptions = getattr(self.schema, f"{options}T")(**values)
        self.graph.operators.append(operator)
        return int(self.graph.outputs[0])

    def convolution(self, x: int, weights: np.ndarray, bias: np.ndarray, stride: int) -> int:
        _, side, _, channels = self.graph.tensors[x].shape
        values = {"strideW": stride, "strideH": stride, "padding": self.schema.Padding.SAME}
        if stride == 2:  # PyTorch pads both sides. XNNPACK folds this step into the next.
            edges = self.constant(np.array([[0, 0], [1, 1], [1, 1], [0, 0]], np.int32))
            x = self.apply("PAD", [x, edges], [1, side + 2, side + 2, channels], "PadOptions")
            values["padding"] = self.schema.Padding.VALID
        shape = [1, -(-side // stride), -(-side // stride), len(bias)]
        if weights.shape[1] == 1:
            inputs = [x, self.constant(weights.transpose(1, 2, 3, 0)), self.constant(bias)]
            return self.apply("DEPTHWISE_CONV_2D", inputs, shape, "DepthwiseConv2DOptions", depthMultiplier=1, **values)
        inputs = [x, self.constant(weights.transpose(0, 2, 3, 1)), self.constant(bias)]
        return self.apply("CONV_2D", inputs, shape, "Conv2DOptions", **values)


def write_tflite(file: Path, graph: Path, side: int) -> None:
    import flatbuffers
    import onnx

    source = onnx.load(graph).graph
    flat = FlatGraph([1, side, side, 3])
    named: dict[str, Any] = {each.name: onnx.numpy_helper.to_array(each) for each in source.initializer}
    named[source.input[0].name] = 0
    for node in (node for node in source.node if node.op_type != "Constant"):
        x = result = named[node.input[0]]
        shape = flat.graph.tensors[x].shape
        if node.op_type == "Conv":
            [stride] = [each.ints[0] for each in node.attribute if each.name == "strides"]
            result = flat.convolution(x, named[node.input[1]], named[node.input[2]], stride)
        elif node.op_type == "Clip":
            flat.graph.operators[-1].builtinOptions.fusedActivationFunction = flat.schema.ActivationFunctionType.RELU6
        elif node.op_type == "Add":
            result = flat.apply("ADD", [x, named[node.input[1]]], shape, "AddOptions")
        elif node.op_type == "GlobalAveragePool":
            result = flat.apply("MEAN", [x, flat.constant(np.array([1, 2], np.int32))], [1, shape[3]], "ReducerOptions")
        elif node.op_type == "Gemm":
            inputs = [x, *(flat.constant(named[name]) for name in node.input[1:])]
            result = flat.apply("FULLY_CONNECTED", inputs, [1, len(named[node.input[2]])], "FullyConnectedOptions")
        elif node.op_type != "Flatten":
            raise ValueError(f"{graph}: no translation of {node.op_type}")
        named[node.output[0]] = result
    builder = flatbuffers.Builder()
    builder.Finish(flat.model.Pack(builder), b"TFL3")
    file.write_bytes(builder.Output())


def write_tflite_int8(file: Path, model: Path, samples: np.ndarray) -> None:
    """With the calibrator that LiteRT's own converter calls. Input and output stay in f32."""
    from ai_edge_litert._pywrap_tensorflow_lite_calibration_wrapper import CalibrationWrapper

    content = model.read_bytes()
    calibrator = CalibrationWrapper(content, [], [])
    calibrator.Prepare()
    for sample in samples:
        calibrator.FeedTensor([np.moveaxis(sample, 1, -1).copy()])
    f32, int8, int32 = (np.dtype(kind).num for kind in (np.float32, np.int8, np.int32))
    file.write_bytes(calibrator.QuantizeModel(f32, f32, False, int8, int32, False, False))


def litert(model: Path, threads: int) -> Runner:
    """Takes images channels last."""
    from ai_edge_litert.interpreter import Interpreter

    interpreter = Interpreter(str(model), num_threads=threads)
    interpreter.allocate_tensors()
    source, result = interpreter.get_input_details()[0]["index"], interpreter.get_output_details()[0]["index"]

    def run(image: np.ndarray) -> np.ndarray:
        interpreter.set_tensor(source, image)
        interpreter.invoke()
        return np.asarray(interpreter.get_tensor(result))

    return run
