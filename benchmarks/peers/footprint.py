"""What a model costs beside its speed: importing, the first answer, memory, compiling, and the program's size.

Files are in the page cache. The compiled program loads MobileNetV2 and classifies a photo, on every target; the peers'
size is that of their shared libraries. Linux only.
"""

import functools
import json
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import onnxruntime
import openvino
from environment import CHECKOUT

from peers import Bench, Contender, Job, MissingError, fastconformer, mobilenet_v2, seconds_of
from peers._runtimes import open_vino_model
from peers._timm import photos

PROGRAM = """
#include <ingot/models/classifier.hpp>
#include <ingot/models/mobilenet_v2.hpp>

int main(int, char** argv) {
  using namespace ingot;
  const auto model = load<MobileNetV2<mobilenet_v2::table<mobilenet_v2::Config{}>>>(argv[1]);
  if (!model) return 1;
  static std::uint8_t rgb[480 * 640 * 3];
  return Classifier(*model)(ImageView{rgb, 640, 480}) ? 0 : 1;
}
"""


def prepare(bench: Bench) -> None:
    if sys.platform != "linux":
        raise MissingError("peak memory is read from Linux's /proc")
    mobilenet_v2.prepare(bench.of("mobilenet_v2"))
    fastconformer.prepare(bench.of("fastconformer"))


def first_answer(arguments: list[object], column: int) -> float:
    command = [sys.executable, str(CHECKOUT / "benchmarks/first_answer.py"), *map(str, arguments)]
    return float(subprocess.check_output(command).split()[column])


def start_up_jobs(model: str, errors_of: str, commands: dict[str, list[object]]) -> Iterator[Job]:
    for column, (what, unit) in enumerate([("start-up and first answer", "s"), ("peak memory", "B")]):
        turns = {name: functools.partial(first_answer, arguments, column) for name, arguments in commands.items()}
        yield Job(f"{model}, {what}", [Contender(*each) for each in turns.items()], errors_of, unit)


def image_jobs(bench: Bench) -> Iterator[Job]:
    weights, graph, shape = mobilenet_v2.weight_file(bench, "16bit"), bench.work / "f32.onnx", [1, 3, 224, 224]
    commands: dict[str, list[object]] = {
        "ingot 16bit": ["program", bench.program("ingot-classify"), "-m", weights, "--threads", 1, photos(bench)[0]],
        "ONNX Runtime f32": ["onnx_runtime", graph, *shape],
        "OpenVINO f32": ["open_vino", graph, *shape],
    }
    yield from start_up_jobs("MobileNetV2", mobilenet_v2.JOB, commands)


def speech_jobs(bench: Bench) -> Iterator[Job]:
    weights, audio = bench.imported(fastconformer.parakeet(), "int8"), fastconformer.recording(bench, 1)
    commands: dict[str, list[object]] = {
        "ingot int8": ["program", bench.program("ingot-transcribe"), "-m", weights, "--threads", 1, audio],
        "ONNX Runtime int8 in blocks": ["onnx_runtime", bench.work / "encoder/int8_blocks.onnx", 1, 100, 128],
        "OpenVINO int8 g32 f32": ["open_vino", bench.work / "encoder/int8.xml", 1, 100, 128],
    }
    yield from start_up_jobs("Parakeet 0.6B", fastconformer.CLIPS_JOB, commands)


def import_jobs(bench: Bench) -> Iterator[Job]:
    """The peer starts from the ONNX graph, whose export is not counted."""

    def ours(precision: str, source: Path) -> Contender:
        flags = ["import", source, "-o", bench.work / "imported", "--precision", precision]
        return Contender(f"ingot {precision}", lambda: seconds_of(lambda: bench.run("ingot", *flags)))

    images, speech, output = bench.of("mobilenet_v2"), bench.of("fastconformer"), bench.work / "imported.xml"
    convert = functools.partial(
        seconds_of, lambda: openvino.save_model(open_vino_model(images.work / "f32.onnx"), output)
    )
    yield Job("MobileNetV2, import", [ours("16bit", mobilenet_v2.checkpoint(images)), Contender("OpenVINO", convert)])
    compress = functools.partial(fastconformer.write_int8_weights, output, speech.work / "encoder/f32.onnx")
    contenders = [ours("int8", fastconformer.parakeet()), Contender("OpenVINO int8", lambda: seconds_of(compress))]
    yield Job("Parakeet 0.6B, import", contenders, once=True)
    for file in bench.work.glob("imported.*"):
        file.unlink()


def compile_program(bench: Bench, output: Path) -> None:
    """With the build's compiler and folders of headers."""
    units = json.loads((bench.programs.parent / "compile_commands.json").read_text())
    words = shlex.split(next(unit["command"] for unit in units if unit["file"].endswith("classify/main.cpp")))
    folders = [f"-isystem{words[at + 1]}" for at, word in enumerate(words) if word == "-isystem"]
    flags = ["-std=c++20", "-O2", "-s", f"-I{CHECKOUT / 'include'}", *folders, "-xc++", "-", "-o", str(output)]
    subprocess.run([words[0], *flags], input=PROGRAM, text=True, check=True)


def build_jobs(bench: Bench) -> Iterator[Job]:
    program = bench.work / "program"
    build = functools.partial(compile_program, bench, program)
    yield Job("MobileNetV2, compiling a program", [Contender("ingot 16bit", lambda: seconds_of(build))], once=True)

    def our_size() -> float:
        if not program.exists():
            build()
        return program.stat().st_size

    def libraries(name: str, package: str, *patterns: str) -> Contender:
        files = [next(Path(package).parent.glob(pattern)) for pattern in patterns]
        return Contender(name, lambda: sum(file.stat().st_size for file in files))

    contenders = [
        Contender("ingot 16bit", our_size),
        libraries("ONNX Runtime", onnxruntime.__file__, "capi/libonnxruntime.so*"),
        libraries("OpenVINO", openvino.__file__, "libs/libopenvino.so*", "libs/libopenvino_intel_cpu_plugin.so"),
    ]
    yield Job("MobileNetV2, the program's size", contenders, unit="B", once=True)


def jobs(bench: Bench, threads: int) -> Iterator[Job]:
    if threads == 1 and not bench.cap:
        yield from image_jobs(bench.of("mobilenet_v2"))
        yield from speech_jobs(bench.of("fastconformer"))
        yield from import_jobs(bench)
        yield from build_jobs(bench)
