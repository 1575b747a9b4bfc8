"""Runs the built programs against Python's reference implementations."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("INGOT_BUILD_DIR") or CHECKOUT / "build").resolve()
SHARED = Path(os.environ.get("INGOT_SHARED_DIR") or CHECKOUT.parent / "shared").resolve()


def shared(relative: str) -> Path:
    """A file or folder of the shared test data; skips the test if it is absent."""
    if not (SHARED / relative).exists():
        pytest.skip(f"needs {SHARED / relative}")
    return SHARED / relative


def run(program: str | Path, *arguments: object, status: int = 0) -> subprocess.CompletedProcess[str]:
    """Runs a program of build/bin, or one at an absolute path, and checks its exit status."""
    command = [str(BUILD / "bin" / program), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=600)
    assert done.returncode == status, f"{' '.join(command)}\n{done.stdout}\n{done.stderr}"
    return done


def import_checkpoint(source: Path, stem: Path, *flags: object) -> Path:
    run("ingot", "import", source, "-o", stem, *flags)
    return stem.with_suffix(".ingot")


def build_example(name: str, checkpoint: Path, folder: Path, import_options: str = "") -> Path:
    """Builds an example against a checkpoint as its message tells users to, with the importer that is at hand."""
    cmake = shutil.which("cmake") or "cmake"
    prefixes = re.findall(r"^CMAKE_PREFIX_PATH:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE)
    settings = {
        "CHECKPOINT": checkpoint,
        "IMPORT_OPTIONS": import_options,
        "INGOT_IMPORTER": BUILD / "bin/ingot",
        "CMAKE_PREFIX_PATH": ";".join([*prefixes, str(BUILD / "_deps/conda"), str(BUILD / "_deps/built")]),
    }
    run(cmake, "-S", CHECKOUT / "examples" / name, "-B", folder, *(f"-D{key}={to}" for key, to in settings.items()))
    run(cmake, "--build", folder, "--parallel", 2)
    return folder / f"ingot-{name}"
