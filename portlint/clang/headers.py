"""The headers in front of a listing: the SDK's where the build leads to them and they parse, else the prelude."""

from __future__ import annotations

import glob
import os
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from portlint.clang.native import Parse
from portlint.preprocess.configs import Config
from portlint.preprocess.unit import Unit

_HOME = "/portlint/prelude"
_ARGUMENTS = ("-x", "c++", "-std=gnu++20", "-Wno-everything", "-fno-spell-checking", "-ferror-limit=0")
_ALONE = ("-nostdinc", "--target=x86_64-unknown-linux-gnu")
_HIP_GROUPS = "hip/hip_cooperative_groups.h"
_FRAMEWORKS = ("ATen/", "c10/", "torch/")
# libclang comes without the headers that belong to a compiler, such as <stddef.h>.
_COMPILER_HEADERS = ("/usr/lib/gcc/*/*/include", "/usr/lib64/gcc/*/*/include", "/usr/lib/llvm-*/lib/clang/*/include")


class _Sdk(NamedTuple):
    header: str
    marks: tuple[str, ...]  # a folder with one of these belongs to it


_SDKS = {
    True: _Sdk("hip/hip_runtime.h", ("hip/amd_detail", "hipcub", "rocprim")),
    False: _Sdk("cuda_runtime.h", ("crt/host_defines.h", "cub/block", "cuda/std")),
}


class Headers(NamedTuple):
    amd: bool
    wave: int
    folders: tuple[str, ...] = ()
    names: tuple[str, ...] = ()  # of the installed headers that are used
    defines: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()  # of all that these include
    refusals: tuple[str, ...] = ()  # why others are not used

    @property
    def text(self) -> str:
        """One include a line."""
        runtime = _SDKS[self.amd].header
        names = [
            f"{_HOME}/{'installed' if self.names else 'library'}.h",
            runtime if runtime in self.names else f"{_HOME}/runtime.h",
            f"{_HOME}/device.h",
            *([] if _HIP_GROUPS in self.names else [f"{_HOME}/groups.h"]),
            *(name for name in self.names if name != runtime),
        ]
        if not any(name.startswith(_FRAMEWORKS) for name in self.names):
            names.append(f"{_HOME}/torch.h")
        return "".join(f"#include <{name}>\n" for name in names)

    def parse(self) -> Parse:
        arguments = [*_ARGUMENTS, f"-D__PORTLINT_WAVE={self.wave}", *["-D__HIP_PLATFORM_AMD__"] * self.amd]
        if not self.names:
            return Parse([*arguments, *_ALONE], _prelude(), reuse_includes=False)
        arguments += (f"-isystem{folder}" for folder in self.folders)
        arguments += (f"-D{definition}" for definition in self.defines)
        return Parse([*arguments, *_compiler_headers()], _prelude(), reuse_includes=True)


def headers_for(unit: Unit, config: Config) -> Headers:
    """One vendor's SDK says nothing about the other's: a class of hipCUB need not have the size of CUB's."""
    build, amd = unit.configs.build, config.target.amd
    folders = [folder for folder in build.system_include_dirs if not _holds(folder, _SDKS[not amd].marks)]
    # CUDA 13 keeps CUB in a folder that only nvcc searches unasked.
    folders += [os.path.join(folder, "cccl") for folder in folders if _holds(folder, ("cccl",))]
    includes = (each for file in unit.arms for each in file.includes if unit.takers(each.arm) & config.bit)
    wanted = dict.fromkeys([_SDKS[amd].header, *(include.written[1:-1] for include in includes)] if folders else ())
    own = [file.path for file in unit.arms]
    names = tuple(
        name
        for name in wanted
        if name.isascii()
        and any(os.path.isfile(os.path.join(folder, name)) for folder in folders)
        and not any(path.endswith("/" + name) for path in own)
    )
    if not names:
        return Headers(amd, config.wave)
    return _parsing(Headers(amd, config.wave, tuple(folders), names, build.defines))


def _holds(folder: str, names: tuple[str, ...]) -> bool:
    return any(os.path.exists(os.path.join(folder, name)) for name in names)


@lru_cache(maxsize=64)
def _parsing(headers: Headers) -> Headers:
    """Without the installed headers in which clang finds an error."""
    while headers.names:
        parse = headers.parse()
        if not (complaints := parse.read(headers.text)):
            return headers._replace(paths=tuple(path for path in parse.includes() if not path.startswith(_HOME)))
        first = complaints[0]
        included = headers.text.split("\n")[headers.text.count("\n", 0, first.offset)]
        culprits = [name for name in headers.names if included.endswith(f"<{name}>")] or headers.names
        headers = headers._replace(
            names=tuple(name for name in headers.names if name not in culprits),
            refusals=(*headers.refusals, f"<{culprits[0]}> is not used: {first.text}"),
        )
    return headers


@cache
def _prelude() -> dict[str, str]:
    folder = files("portlint.clang") / "prelude"
    return {f"{_HOME}/{file.name}": file.read_text("ascii") for file in folder.iterdir() if file.name.endswith(".h")}


@cache
def _compiler_headers() -> list[str]:
    found = (path for pattern in _COMPILER_HEADERS for path in sorted(glob.glob(pattern), reverse=True))
    return [f"-idirafter{path}" for path in found if _holds(path, ("stddef.h",))][:1]
