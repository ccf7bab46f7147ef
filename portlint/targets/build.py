"""How one file is taken to be compiled."""

from dataclasses import dataclass, field

from portlint.targets import Rocm, Target, default_targets, resolve_rocm


@dataclass(frozen=True)
class Build:
    targets: tuple[Target, ...] = field(default_factory=default_targets)
    rocm: Rocm = field(default_factory=lambda: resolve_rocm(None))
    defines: tuple[str, ...] = ()  # as after -D: NAME, NAME=VALUE or NAME(a)=VALUE
    undefines: tuple[str, ...] = ()  # these win over `defines`
    include_dirs: tuple[str, ...] = ()  # absolute
    system_include_dirs: tuple[str, ...] = ()  # absolute; the SDK's, read by --deep alone
    forced_includes: tuple[str, ...] = ()  # absolute; as after -include
    amd_switches: tuple[str, ...] = ()  # further macros that mean "building for AMD"
    nvidia_switches: tuple[str, ...] = ()
    deep: bool = False
