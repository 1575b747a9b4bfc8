#!/usr/bin/env python3
"""Installs dependency groups of pyproject.toml into ingot's virtual environment, and prints the path of its Python.

usage: environment.py GROUP...

If INGOT_PYTHON names a Python, that one is taken as it is.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
USER_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
CACHE = Path(os.environ.get("INGOT_CACHE") or USER_CACHE / "ingot").resolve()


def python_with(*groups: str) -> Path:
    if chosen := os.environ.get("INGOT_PYTHON"):
        return Path(chosen)
    folder = CACHE / "venv"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(folder, with_pip=True, clear=True)
    install = [str(python), "-m", "pip", "install", "--quiet"]
    subprocess.run([*install, "pip>=25.1"], stdout=sys.stderr, check=True)  # the first with --group
    subprocess.run([*install, *(f"--group={name}" for name in groups)], cwd=CHECKOUT, stdout=sys.stderr, check=True)
    return python


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    print(python_with(*sys.argv[1:]))
