"""The compilations that a build stands for, and the macros that each starts with."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from portlint.knowledge.builds import switch_named, vendor_called
from portlint.knowledge.fp8 import family_macros, hardware_family
from portlint.knowledge.macros import (
    WAVEFRONT_MACROS,
    is_for_both_vendors,
    macro_table,
    meaning_of_undefined,
    retired_macros,
)
from portlint.preprocess.lexer import IDENTIFIER, clean
from portlint.preprocess.macros import Macro, OpaqueMacro
from portlint.targets import Target, hip_version
from portlint.targets.build import VENDORS, Build, Vendor, macro_name, rival_of

# The definitions of one name, each with the configs that see it.
Binding = tuple[tuple[int, Macro], ...]


class Config(NamedTuple):
    bit: int
    target: Target
    device: bool
    wave: int
    cuda_arch: int  # 0 on AMD and in the host pass

    @property
    def identity(self) -> object:
        """The same in every build that has it."""
        return self.target.name, self.device, self.wave, self.cuda_arch


class Configs:
    def __init__(self, build: Build) -> None:
        self.build = build
        self._by_bit: dict[int, Config] = {}
        for target in build.targets:
            passes = [(True, wave, arch) for wave in target.waves for arch in target.cuda_archs or (0,)]
            for device, wave, arch in [*passes, (False, target.waves[0], 0)]:
                bit = 1 << len(self._by_bit)
                self._by_bit[bit] = Config(bit, target, device, wave, arch)
        self.all = self.where(lambda config: True)
        self.device = self.where(lambda config: config.device)
        self.host = self.all & ~self.device
        self.amd = self.where(lambda config: config.target.amd)
        self.nvidia = self.all & ~self.amd
        self.of_target = {target: self._same("target", target) for target in build.targets}
        self.of_wave = {wave: self._same("wave", wave) for wave in (32, 64)}
        # The further values of __CUDA_ARCH__ that `nvidia` stands for. They matter only where they change the text.
        self.spare = self.where(lambda config: config.cuda_arch in config.target.cuda_archs[1:])
        self.search_folders = {
            vendor: "\0".join((*build.include_dirs, *build.flags_of(vendor).include_dirs)) for vendor in build.vendors
        }
        self.closed_folders = {vendor: _closed_folders(build, vendor) for vendor in build.vendors}
        self.predefined: dict[str, Binding] = {}
        self._settled: dict[str, int] = {}  # the configs for which the project's build decides each name
        self._define_built_in()
        self._define_by_the_build()
        self._define_given()

    def where(self, test: Callable[[Config], bool]) -> int:
        return sum(bit for bit, config in self._by_bit.items() if test(config))

    def first(self, mask: int) -> Config:
        return self._by_bit[mask & -mask]

    def each(self, mask: int) -> Iterator[Config]:
        return (config for bit, config in self._by_bit.items() if bit & mask)

    def switch_mask(self, name: str) -> int:
        """The configs for which a name that nobody defines counts as a switch that is on."""
        if name in self.build.undefines:
            return 0
        if name in self.build.nvidia_switches:
            return self.nvidia
        if name in self.build.amd_switches:
            return self.amd
        return self.amd & ~self._settled.get(name, 0) if meaning_of_undefined(name) == "amd" else 0

    def is_unknown(self, name: str) -> bool:
        """Whether a build may or may not define this name."""
        return bool(self.open_to(name))

    def open_to(self, name: str) -> int:
        """The configs for which a guess may define the name."""
        build = self.build
        if name in build.undefines or name in build.amd_switches or name in build.nvidia_switches:
            return 0
        meaning = meaning_of_undefined(name)
        configs = self.all if meaning == "unknown" else self.nvidia if meaning == "nvidia" else 0
        if (
            build.is_ported
            and not is_for_both_vendors(name)
            and (switch := switch_named(name))
            and switch.platform in VENDORS
        ):
            configs &= self.amd if switch.platform == "amd" else self.nvidia
        return configs & ~self._settled.get(name, 0) & ~sum(mask for mask, _ in self.predefined.get(name, ()))

    def of_kind(self, kind: str) -> int:
        """By wave width, or by the FP8 family of their hardware."""
        return self.where(lambda config: kind in (str(config.wave), hardware_family(config.target)))

    def of_vendor(self, vendor: Vendor) -> int:
        return self.amd if vendor == "amd" else self.nvidia

    def _same(self, attribute: str, value: object) -> int:
        return self.where(lambda config: getattr(config, attribute) == value)

    def _define(self, definitions: Iterable[str], mask: int, *, is_opaque: bool = False) -> None:
        for definition in definitions:
            if macro := given_macro(definition, is_opaque=is_opaque):
                self.predefined[macro.name] = rebound(self.predefined.get(macro.name, ()), mask, macro)

    def _define_built_in(self) -> None:
        table, rocm = macro_table(), self.build.rocm
        groups = table["predefined"]
        self._define(groups["all"] + groups["frameworks"], self.all)
        self._define((definition.format(rocm=rocm, hip=hip_version(rocm)) for definition in groups["amd"]), self.amd)
        self._define(groups["amd_device"], self.amd & self.device)
        self._define(groups["nvidia"], self.nvidia)
        self._define(groups["device"], self.device)
        for config in self.each(self.amd):
            self._define(family_macros(config.target, rocm, on_device=config.device), config.bit)
        for config in self.each(self.device):
            target = config.target
            if target.amd:
                own = [f"__{target.arch.replace('-', '_')}__"] if target.arch.startswith("gfx") else []
                self._define([*own, *target.macros], config.bit)
            else:
                feature = table["cuda_arch_features"].get(str(config.cuda_arch))
                self._define([f"__CUDA_ARCH__={config.cuda_arch}", *([feature] if feature else [])], config.bit)
        for name, retired in retired_macros().items():
            if self.build.rocm >= retired.since:
                continue
            if name in WAVEFRONT_MACROS:
                self._define([f"{name}=64"], self.amd, is_opaque=True)
                self._define([f"{name}=32"], self.amd & self.device & self.of_wave[32], is_opaque=True)
            elif retired.instead == "__HIP_PLATFORM_AMD__":
                self._define([name], self.amd)

    def _define_by_the_build(self) -> None:
        build = self.build
        users = {*map(macro_name, build.defines), *build.amd_switches, *build.nvidia_switches}
        for vendor in build.vendors:
            flags, mask = build.flags_of(vendor), self.of_vendor(vendor)
            self._define((text for text in flags.defines if macro_name(text) not in users), mask)
            for name in (*map(macro_name, flags.defines), *flags.undefines):
                self._settled[name] = self._settled.get(name, 0) | mask

    def _define_given(self) -> None:
        for definition in self.build.defines:
            name = definition.partition("=")[0]
            if name.startswith("__HIP_PLATFORM_NV") or name in self.build.nvidia_switches:
                self._define([definition], self.nvidia)
            elif name.startswith("__HIP") or name in self.build.amd_switches or meaning_of_undefined(name) == "amd":
                self._define([definition], self.amd)
            else:
                self._define([definition], self.all)
        for name in self.build.undefines:
            self.predefined.pop(name, None)


def _closed_folders(build: Build, vendor: Vendor) -> list[str]:
    """Where each vendor searches a folder of its own, such as `targets/hip`, the other's is no place to look."""
    own, rivals = (
        [folder for folder in build.flags_of(each).include_dirs if vendor_called(os.path.basename(folder)) == each]
        for each in (vendor, rival_of(vendor))
    )
    return [folder for folder in rivals if own and folder not in build.flags_of(vendor).include_dirs]


@cache
def given_macro(definition: str, *, is_opaque: bool) -> Macro | None:
    """The same object in every build, so that they share the views and outcomes that rest on it."""
    head, equals, value = clean(definition).partition("=")
    name = IDENTIFIER.match(head)
    kind = OpaqueMacro if is_opaque else Macro
    return kind(name[0], f"{head[name.end() :]} {value if equals else 1}") if name else None


def rebound(binding: Binding, mask: int, macro: Macro | None) -> Binding:
    """The binding after the configs in `mask` have met a `#define`, or with None an `#undef`."""
    kept = [(configs & ~mask, old) for configs, old in binding if configs & ~mask]
    if macro is None or not mask:
        return tuple(kept)
    for index, (configs, old) in enumerate(kept):
        # Equal built-in definitions are one, so that their configs keep sharing work.
        if macro.source is None and old.source is None and old.text == macro.text:
            return (*kept[:index], (configs | mask, old), *kept[index + 1 :])
    return (*kept, (mask, macro))


def choose(binding: Binding, bit: int) -> tuple[Macro | None, int]:
    """The definition that one config sees, and all the configs that see the same."""
    defined = 0
    for configs, macro in binding:
        if configs & bit:
            return macro, configs
        defined |= configs
    return None, ~defined
