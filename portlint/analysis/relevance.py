"""Which declarations a rule could concern, told from their words alone. The rest are never parsed."""

import re
from abc import ABC, abstractmethod
from functools import cache
from typing import NamedTuple, Protocol

from portlint.analysis.directives.subjects import Subjects
from portlint.analysis.model.types import builtin_type
from portlint.knowledge import intrinsics
from portlint.knowledge.macros import WAVEFRONT_MACROS
from portlint.knowledge.names import names_a_unit_count
from portlint.knowledge.nvidia import trigger_words
from portlint.preprocess.lexer import show, words_in
from portlint.preprocess.outline import Declaration
from portlint.preprocess.source import Arm, SourceFile
from portlint.preprocess.unit import Unit
from portlint.preprocess.view import View
from portlint.syntax import ir

THREADS = 1  # reads a thread index
TOGETHER = 2  # does something that threads do together, so that its callers matter
UNPORTABLE = 4  # uses something that a target may lack, whoever calls it
HOST = 8  # launches a kernel or asks about the device

SMALL = 45  # in `bulk`: a helper of a few lines
_MEDIUM = 130
_MOST_OVERLOADS = 24
_ASM = frozenset({"asm", "__asm", "__asm__"})
_VOLATILE_DATA = re.compile(r"volatile\s*[^\s(]")
_REFERENCE = re.compile(r"[(,](?=[^,&]{0,5000}+&)(?![^,&]*\bconst\b)")
_SPLIT_LAUNCH = re.compile(r"<(?:<\s+|\s+<)<")
_DYNAMIC_SHARED = re.compile(r"<<<(?:(?>[^,(;<>]|<(?!<<)|->|\((?:[^()]|\([^()]*\))*\))*+,){2}\s*+(?!0\s*[,>])")
_AMD_INSTRUCTION = re.compile(r"\b(?:[sv]|ds|global|buffer|flat|scratch)_[a-z]")
_WAITING_INSTRUCTION = re.compile(r"\bbar(?:rier)?\.[\w.]*(?:sync|red|wait)|\bs_barrier|\bmbarrier\.\w+_wait")
_INSTANTIATION = re.compile(r"template\s+\w")
_PLAIN_EXTREMUM = re.compile(r"m(?:in|ax)\s*\((?<![\w:.>]m..\()")
_SHARED_MEMORY_WORDS = ("smem", "shmem", "shared", "lds")
_SHARED_MEMORY_TEST = re.compile(r"(?:smem|shmem|shared_?mem|lds)\w*\s*[<>]|[<>]=?\s*\w*(?:smem|shmem|shared_?mem|lds)")
_THREAD_WORDS = ("threadIdx", "hipThreadIdx_x", "hipThreadIdx_y", "hipThreadIdx_z", "thread_rank")


@cache
def _triggers() -> dict[str, int]:
    together = intrinsics.named(
        "barrier", "block_vote", "wave_sync", "shuffle", "ballot", "vote", "lane_index", "group"
    )
    together |= {"__shared__", "atomicCAS", "atomicExch", "atomicOr", "__hip_atomic_load", "thread_block"}
    together |= intrinsics.named("compare_exchange", "permute") | {"atomic_ref", "atomic", "atomic_flag"}
    together |= {"thread_block_tile", *intrinsics.COLLECTIVES}
    on_host = intrinsics.named("launch_by_call", "opt_in", "device_query", "capability_query")
    on_host |= {"major", "minor", "hipLaunchKernelGGL"}
    return {
        **dict.fromkeys(_THREAD_WORDS, THREADS),
        **dict.fromkeys(("__CUDA_ARCH__", "__launch_bounds__", *_ASM, *trigger_words()), UNPORTABLE),
        **dict.fromkeys(together, TOGETHER | THREADS),
        **dict.fromkeys(on_host, HOST),
        **dict.fromkeys(("warpSize", *WAVEFRONT_MACROS), TOGETHER | UNPORTABLE | HOST),
    }


def _own_reach(words: frozenset[str], text: str) -> int:
    triggers, reach = _triggers(), 0
    for word in words & triggers.keys():
        reach |= triggers[word]
    if "volatile" in words and _VOLATILE_DATA.search(text):
        reach |= TOGETHER
    if not _ASM.isdisjoint(words) and _WAITING_INSTRUCTION.search(show(text)):
        reach |= TOGETHER
    if "__builtin_amdgcn_" in text or ("blockIdx" in words and any(map(names_a_unit_count, words))):
        reach |= UNPORTABLE
    if "##" in text and not words.isdisjoint(("__shfl_", "__shfl", "_sync")):
        reach |= TOGETHER | THREADS
    return reach


def _is_a_notable_launch(words: frozenset[str], text: str) -> bool:
    """Whatever its kernel does: it asks for shared memory, has split brackets, or may count on a number of units."""
    if "<<<" not in text:
        return _SPLIT_LAUNCH.search(text) is not None
    return _DYNAMIC_SHARED.search(text) is not None or any(map(names_a_unit_count, words))


def _is_for_amd(view: View) -> bool:
    has_assembly = not _ASM.isdisjoint(view.words) and _AMD_INSTRUCTION.search(show(view.text)) is not None
    return has_assembly or "amdgcn" in view.text or not (view.declaration.head == "" or "(" in view.declaration.head)


def _gives_no_index(function: Declaration) -> bool:
    kind = builtin_type(function.result or "")
    is_data = function.result == "void" or (kind is not None and kind.kind in ("float", "vector"))
    return is_data or function.bulk >= (_MEDIUM if "constexpr" in function.head else SMALL)


class Code(Protocol):
    """A declaration, a view, a function or a macro."""

    @property
    def words(self) -> frozenset[str]: ...

    @property
    def text(self) -> str: ...


class Idle(NamedTuple):
    """What the heads of a function's overloads say, where their bodies do not matter."""

    result: str
    takes_references: bool
    is_small: bool
    is_own: bool
    may_give_an_index: bool


def _summary(overloads: list[Declaration], source: SourceFile) -> Idle:
    results = {declaration.result or "" for declaration in overloads}
    return Idle(
        results.pop() if len(results) == 1 else "",
        any(_REFERENCE.search(declaration.head) for declaration in overloads),
        any(declaration.bulk < SMALL for declaration in overloads),
        any(declaration.source is source for declaration in overloads),
        not all(map(_gives_no_index, overloads)),
    )


class Relevance(ABC):
    """What code may do in one pass, itself or through the macros and declarations that it names."""

    ENOUGH: int  # with this, no callee can add anything
    FOLLOWED: int  # what makes a call worth following
    MOST_DEPTH: int  # of declarations in other files, each named by the last

    def __init__(self, unit: Unit, source: SourceFile, subjects: Subjects, by_itself: dict[Code, int]) -> None:
        """`by_itself` keeps what holds in any unit, from one file to the next."""
        self._by_itself = by_itself
        self._unit = unit
        self._source = source
        self._subjects = subjects
        self._idle: dict[str, Idle | None] = {}
        self._macros: dict[str, int] = {}
        self._names: dict[str, int] = {}
        self._declarations: dict[Declaration, int] = {}
        self._functions: dict[ir.Function, int] = {}

    @abstractmethod
    def _passed_on(self, declaration: Declaration, depth: int) -> int:
        """What code takes on by naming a declaration."""

    def _own(self, words: frozenset[str], text: str) -> int:
        return _own_reach(words, text)

    def declarations(self, name: str) -> list[Declaration]:
        """A name that a library overloads or specialises dozens of times is left unknown."""
        found = self._unit.declarations(name)
        return (
            found if len(found) <= _MOST_OVERLOADS else [d for d in found if d.source is self._source][:_MOST_OVERLOADS]
        )

    def of(self, declaration: Declaration, depth: int = 0) -> int:
        if declaration not in self._declarations:
            self._declarations[declaration] = 0  # cuts cycles
            reach = self._of_code(
                declaration, depth, [] if _INSTANTIATION.match(declaration.head) else declaration.names
            )
            is_a_width = declaration.bulk < SMALL and self._chooses_a_width(declaration, declaration.arms)
            self._declarations[declaration] = reach | HOST if is_a_width else reach
        return self._declarations[declaration]

    def of_function(self, function: ir.Function) -> int:
        if function not in self._functions:
            declaration = function.view.declaration
            if function.name in declaration.names and not declaration.is_record:
                return self.of(declaration)
            reach = self._of_code(function, 0, [function.name])
            is_a_width = function.bulk < SMALL and self._chooses_a_width(
                function, (function.left_out or declaration).arms
            )
            self._functions[function] = reach | HOST if is_a_width else reach
        return self._functions[function]

    def of_name(self, name: str, depth: int = 0) -> int:
        if name not in self._names:
            if depth > self.MOST_DEPTH:
                return 0
            self._names[name] = reach = 0
            for declaration in self.declarations(name):
                reach |= self._passed_on(declaration, depth + (declaration.source is not self._source))
            self._names[name] = reach
        return self._names[name]

    def idle(self, name: str) -> Idle | None:
        """None unless the name is a function's, and no overload does anything that matters."""
        if name not in self._idle:
            declarations = self.declarations(name)
            defined = [declaration for declaration in declarations if declaration.has_body]
            is_idle = all(d.result for d in declarations) and defined and not self.of_name(name) & self.FOLLOWED
            self._idle[name] = _summary(defined, self._source) if is_idle else None
        return self._idle[name]

    def _of_code(self, code: Code, depth: int, own: list[str]) -> int:
        words, names = code.words, self._names
        if (reach := self._by_itself.get(code)) is None:
            self._by_itself[code] = reach = self._own(words, code.text)
        for name in sorted(words & self._unit.macros.keys()) if not reach & self.ENOUGH else ():
            reach |= self._macros[name] if name in self._macros else self._of_macro(name, depth)
        for name in sorted((words & self._unit.declared.keys()).difference(own)) if not reach & self.ENOUGH else ():
            reach |= names[name] if name in names else self.of_name(name, depth)
            if reach & self.ENOUGH:
                break
        return reach

    def _of_macro(self, name: str, depth: int) -> int:
        self._macros[name] = reach = 0
        for definition in self._unit.definitions(name):
            if macro := definition.macro:
                if self._unit.takers(definition.arm):
                    reach |= self._of_code(macro, depth, [])
                    reach |= HOST if self._chooses_a_width(macro, [definition.arm]) else 0
                reach |= UNPORTABLE if macro.words == {"__CUDA_ARCH__"} else 0
        for _, macro in self._unit.configs.predefined.get(name, ()):
            reach |= self._own(macro.words, macro.text)
        self._macros[name] = reach
        return reach

    def _chooses_a_width(self, code: Code, arms: list[Arm]) -> bool:
        is_conditional = len(arms) > 1 or arms[0].parent is not None
        return (
            is_conditional
            and ("32" in code.text or "64" in code.text)
            and any(map(self._subjects.chooses_a_width, arms))
        )


class OnDevice(Relevance):
    ENOUGH = TOGETHER
    FOLLOWED = TOGETHER | THREADS | UNPORTABLE
    MOST_DEPTH = 4

    def of_arm(self, arm: Arm) -> bool:
        """Whether its own text makes threads work together."""
        return bool(_own_reach(words_in(arm.body), arm.body) & TOGETHER)

    def of_view(self, view: View, amd: bool) -> bool:
        """Whether what is left of a declaration for one vendor's targets still matters."""
        reach = self._of_code(view, 0, view.declaration.names)
        if amd and any(self._subjects.is_alias(name, "__CUDA_ARCH__") for name in {name for name, _ in view.macros}):
            return True
        return bool(reach & TOGETHER or (reach & UNPORTABLE and (amd or _is_for_amd(view))))

    def of_member(self, member: ir.Node) -> bool:
        """Whether a field, a constant or a type inside a class names something that a target may lack."""
        whole = member.view.text
        text = whole[whole.rfind(";", 0, member.start) + 1 : whole.find(";", member.end)]
        words = words_in(text)
        named = (self.of_name(word) for word in sorted(words & self._unit.declared.keys()))
        return bool(_own_reach(words, text) & UNPORTABLE) or any(reach & UNPORTABLE for reach in named)

    def _passed_on(self, declaration: Declaration, depth: int) -> int:
        if declaration.is_prototype or "__global__" in declaration.head or declaration.is_plainly_for_the_host:
            return 0
        # What a header's function lacks is the header's to report.
        is_own = declaration.source is self._source or not declaration.has_body
        return self.of(declaration, depth) & ~(0 if is_own else UNPORTABLE)


class OnHost(Relevance):
    ENOUGH = FOLLOWED = HOST
    MOST_DEPTH = 2

    def __init__(self, on_device: OnDevice, by_itself: dict[Code, int]) -> None:
        super().__init__(on_device._unit, on_device._source, on_device._subjects, by_itself)
        self._on_device = on_device

    def _passed_on(self, declaration: Declaration, depth: int) -> int:
        head = declaration.head
        if "__global__" in head:
            return HOST if declaration.is_prototype or self._on_device.of(declaration) & TOGETHER else 0
        if declaration.is_prototype or ("__device__" in head and "__host__" not in head):
            return 0
        if not declaration.has_body:
            return self.of(declaration, depth)
        # A long function is traced by itself, and only a template gains much from its caller.
        if declaration.bulk > 2 * _MEDIUM and "template" not in head:
            return 0
        return self.of(declaration, depth) & HOST if self.is_within_reach(declaration, declaration.bulk) else 0

    def _own(self, words: frozenset[str], text: str) -> int:
        reach = _own_reach(words, text)
        if "<" in text and _is_a_notable_launch(words, text):
            return reach | HOST
        if not words.isdisjoint(("min", "max")) and _PLAIN_EXTREMUM.search(text):
            return reach | UNPORTABLE
        lowered = text.lower()
        has_a_budget = any(word in lowered for word in _SHARED_MEMORY_WORDS) and _SHARED_MEMORY_TEST.search(lowered)
        return reach | UNPORTABLE if has_a_budget else reach

    def is_within_reach(self, declaration: Declaration, size: int) -> bool:
        """Host code is wide and mostly idle, so calls into other files are followed only into short functions."""
        return declaration.source is self._source or size < _MEDIUM
