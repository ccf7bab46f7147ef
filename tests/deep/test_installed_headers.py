"""Headers that a compile database leads to are used if they parse, and only for their own vendor."""

import os
import re
import shutil
import subprocess

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("g++"), reason="installed headers need the machine's C++ library")

KERNEL = """#include <scratch.h>
__global__ void fill(char* out) { __shared__ sdk::Scratch s; *out = s.bytes[threadIdx.x]; }
"""
RUNTIME = """#define __global__
#define __shared__
struct uint3 { unsigned x, y, z; };
struct dim3 { dim3(unsigned = 1); };
"""
SCRATCH = "namespace sdk { struct Scratch { char bytes[70000]; }; }\n"


@pytest.fixture
def command(tmp_path):
    """Installs a CUDA SDK of three files outside the project."""

    def install(runtime=RUNTIME, scratch=SCRATCH):
        (tmp_path / "sdk" / "crt").mkdir(parents=True)
        for name, text in {"crt/host_defines.h": "", "cuda_runtime.h": runtime, "scratch.h": scratch}.items():
            (tmp_path / "sdk" / name).write_text(text)
        return ["nvcc", "-isystem", str(tmp_path / "sdk"), "-c", "a.cu"]

    return install


def targets(report):
    return [finding["targets"] for finding in report["findings"]]


def test_one_vendors_headers_say_nothing_of_the_other(deep_scan, command):
    assert targets(deep_scan(KERNEL, target="gfx942,sm_80", command=command())) == [["sm_80"]]


def test_a_header_that_does_not_parse_is_left_out(deep_scan, command):
    report = deep_scan(KERNEL, target="sm_80", command=command(scratch=SCRATCH + "#error too new\n"))
    assert targets(report) == []
    assert "<scratch.h> is not used: too new" in [gap["text"] for gap in report["gaps"]]


def test_the_prelude_replaces_a_runtime_that_does_not_parse(deep_scan, command):
    report = deep_scan(KERNEL, target="sm_80", command=command(runtime="#error too new\n"))
    assert targets(report) == [["sm_80"]]
    assert [gap["text"] for gap in report["gaps"]] == ["<cuda_runtime.h> is not used: too new"]


@pytest.mark.skipif(not os.environ.get("PORTLINT_COMPILERS"), reason="set PORTLINT_COMPILERS=1 to ask nvcc")
def test_cub_storage_has_the_size_that_nvcc_gives_it(deep_scan, tmp_path):
    source = """#include <cub/cub.cuh>
    template <class T> __global__ void sort(T* keys) {
      using Sort = cub::BlockRadixSort<T, 512, 16>;
      __shared__ typename Sort::TempStorage storage;
      Sort(storage).Sort(reinterpret_cast<T(&)[16]>(keys[threadIdx.x * 16]));
    }
    void run(double* keys) { sort<<<1, 512>>>(keys); }
    """
    nvcc = [os.environ.get("PORTLINT_NVCC", "nvcc"), "-arch=sm_80", "-c", "-o", os.devnull]
    (tmp_path / "a.cu").write_text(source)
    said = subprocess.run([*nvcc, "-v", "a.cu"], cwd=tmp_path, capture_output=True, text=True, check=False).stderr
    size = int(re.search(r"too much shared data \((0x\w+) bytes", said)[1], 16)
    folder = re.search(r'INCLUDES="-I([^"]+)"', said)[1]
    (finding,) = deep_scan(source, target="sm_80", command=[*nvcc, "-I", folder, "a.cu"])["findings"]
    assert f"needs {size} bytes" in finding["message"]
