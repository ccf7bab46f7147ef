"""Which declarations a rule could concern, told from their words alone. The rest are never parsed."""

from collections.abc import Iterable
from functools import cache

from portlint.knowledge import intrinsics
from portlint.knowledge.macros import AMD_ARCH_MACRO, WAVEFRONT_MACROS, names_a_vendor
from portlint.knowledge.nvidia import trigger_words
from portlint.preprocess.lexer import IDENTIFIER
from portlint.preprocess.outline import Declaration
from portlint.preprocess.source import Arm
from portlint.preprocess.unit import Unit
from portlint.syntax import ir

THREADS = 1  # reads a thread index
DEVICE = 2  # does something in device code that a rule judges
HOST = 4  # the same in host code
KERNEL = 8  # names a kernel, so may launch it
_ALL = THREADS | DEVICE | HOST | KERNEL
_MOST_DEPTH = 8

THREAD_WORDS = frozenset({"threadIdx", "hipThreadIdx_x", "hipThreadIdx_y", "hipThreadIdx_z", "thread_rank"})


@cache
def _triggers() -> dict[str, int]:
    on_device = intrinsics.named(
        "barrier", "block_vote", "wave_sync", "shuffle", "ballot", "vote", "lane_index", "group"
    )
    on_device |= {"__shared__", "volatile", "atomicCAS", "atomicExch", "atomicOr", "__hip_atomic_load", "thread_block"}
    on_device |= {"__launch_bounds__", "thread_block_tile", *intrinsics.COLLECTIVES}
    on_host = intrinsics.named("launch_by_call", "opt_in", "device_query", "capability_query") | {"major", "minor"}
    anywhere = {"warpSize", "asm", "__asm", "__asm__", "__CUDA_ARCH__", *WAVEFRONT_MACROS, *trigger_words()}
    return {
        **dict.fromkeys(THREAD_WORDS, THREADS),
        **dict.fromkeys(on_device, DEVICE | THREADS),
        **dict.fromkeys(on_host, HOST),
        **dict.fromkeys(anywhere, DEVICE | HOST),
        "__global__": KERNEL,
    }


class Relevance:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._names: dict[str, int] = {}
        self._functions: dict[ir.Function, int] = {}
        self._mentioned: dict[Arm, frozenset[str]] = {}
        self._tested: dict[Arm, frozenset[str]] = {}

    def of(self, declaration: Declaration) -> int:
        """What it may do, itself or through the macros and declarations that it names."""
        reach = self.of_words(declaration.words, 0, declaration.names)
        return reach | (DEVICE if "__builtin_amdgcn_" in declaration.text else 0)

    def of_function(self, function: ir.Function) -> int:
        if function not in self._functions:
            text = function.view.text[function.extent[0] : function.extent[1]]
            is_whole = len(text) > len(function.view.text) * 0.8
            words = function.view.words if is_whole else frozenset(IDENTIFIER.findall(text))
            reach = self.of_words(words, 0, [function.name]) | (DEVICE if "__builtin_amdgcn_" in text else 0)
            arms = function.view.declaration.arms
            self._functions[function] = reach | (HOST if self._chooses_a_width(text, arms) else 0)
        return self._functions[function]

    def of_words(self, words: frozenset[str], depth: int = 0, own: Iterable[str] = ()) -> int:
        triggers, reach = _triggers(), 0
        for word in words & triggers.keys():
            reach |= triggers[word]
        for name in sorted((words & self._unit.macros.keys()) | (words & self._unit.declared.keys()).difference(own)):
            if reach == _ALL:
                break
            reach |= self._names[name] if name in self._names else self._of_name(name, depth + 1)
        return reach

    def _of_name(self, name: str, depth: int) -> int:
        if depth > _MOST_DEPTH:
            return 0
        self._names[name] = reach = 0  # cuts cycles
        for definition in self._unit.definitions(name):
            if (macro := definition.macro) and self._unit.takers(definition.arm):
                reach |= self.of_words(macro.words, depth) | (DEVICE if "__builtin_amdgcn_" in macro.text else 0)
                reach |= HOST if self._chooses_a_width(macro.text, [definition.arm]) else 0
        reach |= DEVICE if self.is_alias(name, "__CUDA_ARCH__") else 0
        for _, macro in self._unit.configs.predefined.get(name, ()):
            reach |= self.of_words(macro.words, depth)
        for declaration in self._unit.declarations(name):
            if "__global__" in declaration.head:
                reach |= KERNEL
                continue
            reach |= self.of_words(declaration.words, depth, [name])
            reach |= DEVICE if "__builtin_amdgcn_" in declaration.text else 0
            reach |= HOST if self._chooses_a_width(declaration.text, declaration.arms) else 0
        self._names[name] = reach
        return reach

    def _chooses_a_width(self, text: str, arms: list[Arm]) -> bool:
        return len(text) < 600 and ("32" in text or "64" in text) and any(map(self.tests_architecture, arms))

    def mentioned_by(self, arm: Arm) -> frozenset[str]:
        """The names in an arm's own condition, and in the bodies of the macros there."""
        if arm not in self._mentioned:
            names = arm.words
            for name in names if not arm.keyword.endswith("def") else ():
                bodies = (definition.macro.words for definition in self._unit.definitions(name) if definition.macro)
                names += sorted(set[str]().union(*bodies).difference(names))
            self._mentioned[arm] = frozenset(names)
        return self._mentioned[arm]

    def is_alias(self, name: str, original: str) -> bool:
        return any(d.macro and d.macro.words == {original} for d in self._unit.definitions(name))

    def tested_names(self, arm: Arm) -> frozenset[str]:
        """The macros that decide whether an arm is taken, and those from which they derive."""
        if arm not in self._tested:
            self._tested[arm] = frozenset()
            names = {word for decider in arm.deciders() for word in decider.words} - {arm.source.guard}
            for definition in [d for name in names if name for d in self._unit.definitions(name) if d.macro]:
                names |= self.tested_names(definition.arm) | (definition.macro.words if definition.macro else set())
            self._tested[arm] = frozenset(name for name in names if name)
        return self._tested[arm]

    def tests_architecture(self, arm: Arm) -> bool:
        return arm.parent is not None and any(map(AMD_ARCH_MACRO.fullmatch, self.tested_names(arm)))

    def tests_vendor(self, arm: Arm) -> bool:
        return arm.parent is not None and any(map(names_a_vendor, self.tested_names(arm)))
