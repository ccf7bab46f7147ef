"""Builds small programs with nvcc and runs them on the first NVIDIA GPU.

PORTLINT_GPU=1   asks for the checks that do so
PORTLINT_NVCC    nvcc (default: nvcc)

Nothing here imports portlint, so a GPU machine needs only pytest.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

NVCC = shutil.which(os.environ.get("PORTLINT_NVCC", "nvcc"))
REPOSITORY = Path(__file__).parents[2]
_PROGRAMS = Path(__file__).parent / "programs"


def _has_gpu():
    lister = shutil.which("nvidia-smi")
    return bool(lister) and subprocess.run([lister, "-L"], capture_output=True).stdout.startswith(b"GPU")


needs_gpu = pytest.mark.skipif(
    not (os.environ.get("PORTLINT_GPU") and NVCC and _has_gpu()), reason="needs PORTLINT_GPU=1, nvcc and an NVIDIA GPU"
)


def program(name):
    return (_PROGRAMS / f"{name}.cu").read_text(encoding="utf-8")


def page_examples(rule):
    """The faulty example and the corrected one."""
    page = (REPOSITORY / "rules" / f"{rule.replace('-', '_')}.md").read_text(encoding="utf-8")
    return re.findall(r"^```cpp\n(.*?)^```", page, re.M | re.S)


def with_main(source, body):
    return f'#include "harness.h"\n{source}\nint main() {{ {body} }}\n'


def build(source, folder, *flags):
    """Returns a function that runs the program, and gives the words and numbers that it prints."""
    path, binary = folder / "program.cu", folder / "program"
    path.write_text(source, encoding="utf-8")
    subprocess.run([NVCC, "-std=c++17", "-arch=native", f"-I{_PROGRAMS}", *flags, path, "-o", binary], check=True)

    def run(*arguments):
        words = subprocess.check_output([binary, *map(str, arguments)], text=True, timeout=30).split()
        return [word if word[0].isalpha() else int(word) for word in words]

    return run
