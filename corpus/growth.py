"""Generated trees that grow in one respect each. Scale 1 is a large real file, function or set of includers."""

from pathlib import Path

_STEP = """  if (n > {at}) sum += __shfl_xor_sync(__activemask(), x[threadIdx.x + {at}], 1);
  tile[threadIdx.x] = sum;
  __syncthreads();
  sum += tile[(threadIdx.x + {at}) % 256];
  __syncthreads();
"""


def _kernel(name: str, steps: int) -> str:
    body = "".join(_STEP.format(at=at) for at in range(steps))
    head = f"__global__ void {name}(float* x, int n) {{\n  __shared__ float tile[256];\n  float sum = 0;\n"
    launch = f"void run_{name}(float* x, int n) {{ {name}<<<1, 256>>>(x, n); }}\n"
    return f"{head}{body}  x[threadIdx.x] = sum;\n}}\n{launch}"


def _long_file(folder: Path, scale: int) -> None:
    (folder / "long.cu").write_text("".join(_kernel(f"kernel{at}", 4) for at in range(1 + 100 * scale)))


def _long_function(folder: Path, scale: int) -> None:
    (folder / "long.cu").write_text(_kernel("kernel", 1 + 200 * scale))


def _many_includers(folder: Path, scale: int) -> None:
    (folder / "common.cuh").write_text("#pragma once\n" + "".join(_kernel(f"common{at}", 4) for at in range(10)))
    for at in range(1 + 100 * scale):
        (folder / f"user{at}.cu").write_text('#include "common.cuh"\n' + _kernel("own", 4))


SHAPES = {"file length": _long_file, "function length": _long_function, "includers": _many_includers}
