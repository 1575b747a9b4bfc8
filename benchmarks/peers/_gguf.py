"""Weight files for the runtimes that are built on ggml."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import gguf
import numpy as np

Tensor = tuple[str, np.ndarray, str]  # its name, its values, and the type to store them in, such as Q8_0


def write(file: Path, architecture: str, settings: Mapping[str, object], tensors: Iterable[Tensor]) -> None:
    """Whole numbers are stored without a sign, unless they are an `np.int32` or in a list."""
    writer = gguf.GGUFWriter(file, architecture)
    unambiguous = {int: gguf.GGUFValueType.UINT32, np.int32: gguf.GGUFValueType.INT32}
    for key, value in settings.items():
        kind = unambiguous[type(value)] if type(value) in unambiguous else gguf.GGUFValueType.get_type(value)
        writer.add_key_value(key, value, kind)
    for name, values, type_name in tensors:
        stored = gguf.GGMLQuantizationType[type_name]
        writer.add_tensor(name, gguf.quantize(np.ascontiguousarray(values), stored), raw_dtype=stored)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
