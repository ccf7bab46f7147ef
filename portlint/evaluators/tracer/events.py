"""What happened in a trace that some rule may care about."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar, final

from portlint.evaluators.tracer.control import Frame, Guard
from portlint.knowledge.fp8 import Format
from portlint.knowledge.intrinsics import Intrinsic
from portlint.preprocess.configs import Config
from portlint.program.layout import Layout
from portlint.program.model import Type, Value, Variable
from portlint.program.program import Program
from portlint.program.values import Binary, WaveWidth
from portlint.sources.span import Label
from portlint.syntax import ir

SyncReach = Literal["grid", "block", "wave", "unknown"]
WaveKind = Literal["index", "up", "down", "xor", "ballot", "vote", "sync", "collective"]
How = Literal["variable", "parameter", "return", "store", "cast", "function", "comparison", "and"]

SHUFFLES: dict[str, WaveKind] = {"index": "index", "up": "up", "down": "down", "xor": "xor"}


@final
@dataclass(eq=False, slots=True, repr=False)
class Site:
    node: ir.Node
    guard: Guard
    frame: Frame
    order: int

    def at(self, node: ir.Node) -> Site:
        return Site(node, self.guard, self.frame, self.order)

    @property
    def may_be_discarded(self) -> bool:
        """It stands under an `if constexpr` whose outcome is not known."""
        return any(guard.constexpr for guard in self.guard.chain())

    def excludes(self, other: Site) -> bool:
        """The two stand in different arms of one branch."""
        taken = {(guard.test, guard.holds) for guard in self.guard.chain() if guard.kind == "branch"}
        return any((guard.test, not guard.holds) in taken for guard in other.guard.chain())

    @property
    def calls(self) -> tuple[Label, ...]:
        """The calls that lead here, innermost first."""
        return tuple(
            Label(frame.call.span, f"`{frame.function.name}` is called here")
            for frame in self.frame.chain()
            if frame.call and frame.function and frame.function.name
        )


@dataclass(eq=False, slots=True)
class Event:
    site: Site


@final
@dataclass(eq=False, slots=True)
class Sync(Event):
    """`unknown` is a call or an instruction that may or may not synchronise."""

    reach: SyncReach
    name: str


@final
@dataclass(eq=False, slots=True)
class WaveOp(Event):
    """A shuffle, ballot, vote, `__syncwarp` or library collective."""

    name: str
    kind: WaveKind
    arguments: list[Value]  # without the mask
    mask: Value | None
    mask_node: ir.Node | None
    result: Value
    width: Value | None = None  # None for the whole wave
    dropped_mask: Value | None = None  # what a shim round it was given and did not pass on
    storage: Value | None = None  # the object of a library collective

    @property
    def is_shuffle(self) -> bool:
        return self.kind in SHUFFLES

    @property
    def selector(self) -> Value | None:
        """A shuffle's source lane or distance."""
        return self.arguments[1] if self.is_shuffle and len(self.arguments) > 1 else None


@final
@dataclass(eq=False, slots=True)
class Narrowing(Event):
    """A lane mask meets something with fewer bits."""

    value: Value
    bits: int  # 0 where the type is a template parameter
    how: How
    name: str
    type: Type
    declaration: ir.Node | None = None


@final
@dataclass(eq=False, slots=True)
class Operation(Event):
    """A division, a remainder, a shift or an `&` on something that differs between threads or blocks."""

    value: Binary


@final
@dataclass(eq=False, slots=True)
class Access(Event):
    """A store to any memory, or a load from shared or volatile memory."""

    address: Value
    stored: Value | None
    atomic: Intrinsic | None = None
    result: Value | None = None

    @property
    def operation(self) -> str:
        """Of an atomic, as the table of intrinsics names it."""
        return self.atomic.operation if self.atomic else ""


@final
@dataclass(eq=False, slots=True)
class Read(Event):
    """A plain load from global memory, in device code."""

    value: Value


@final
@dataclass(eq=False, slots=True)
class Fence(Event):
    """One that orders memory for the whole device."""


@final
@dataclass(eq=False, slots=True)
class Fp8Conversion(Event):
    format: Format | str  # a string names a template parameter, which a launch may make an FP8 type
    encodes: bool
    data: list[Value]
    result: Value
    is_by_a_class: bool


@final
@dataclass(eq=False, slots=True)
class Subscript(Event):
    """An array with a bound, indexed by something that follows the wave width."""

    bound: Value
    index: Value
    array: Variable


@final
@dataclass(eq=False, slots=True)
class Result(Event):
    """What the traced function returns."""

    value: Value


@final
@dataclass(eq=False, slots=True)
class LoopRun(Event):
    guard: Guard
    variables: list[Value]
    end: int  # the order of the first event after it


@final
@dataclass(eq=False, slots=True)
class SharedVariable(Event):
    variable: Variable
    layout: Layout
    instance: tuple[object, ...] = ()  # tells the instances of its function apart


@final
@dataclass(eq=False, slots=True)
class NeedsConstant(Event):
    """`warpSize` where the language wants a constant."""

    value: Value
    context: str


@final
@dataclass(eq=False, slots=True)
class WidthRead(Event):
    """The wave width as host code reads it, or through a retired macro."""

    value: Value
    on_host: bool

    @property
    def name(self) -> str:
        """Of the built-in; empty for a number that architecture macros chose."""
        return self.value.name if isinstance(self.value, WaveWidth) else ""

    @property
    def is_the_callers(self) -> bool:
        """`warpSize` in a function that the device may call too, or in a default argument."""
        function = self.site.frame.function
        if function is None or self.name != "warpSize":
            return False
        return "device" in function.specifiers or (
            function.body is not None and self.site.node.end < function.body.start
        )


@final
@dataclass(eq=False, slots=True)
class Assembly(Event):
    template: str
    constraints: list[str]
    is_a_fence: bool  # seen to hold no instruction


@final
@dataclass(eq=False, slots=True)
class External(Event):
    """A name that the project does not declare, and that not every target has."""

    name: str  # qualified, with aliases resolved
    arguments: list[Value] = field(default_factory=list)


@final
@dataclass(eq=False, slots=True)
class Extremum(Event):
    """An unqualified `min` or `max` in host code."""

    name: str
    arguments: list[Value]


@final
@dataclass(eq=False, slots=True)
class Comparison(Event):
    """Of any two values. The last `case` of a `switch` counts."""

    value: Binary


class KernelRef(NamedTuple):
    function: ir.Function | None
    name: str
    arguments: dict[str, Type | Value]  # by template parameter
    layouts: dict[str, Layout]  # of those that are types
    instance: str = ""  # with --deep: clang's name for this instantiation


@final
@dataclass(eq=False, slots=True)
class Launch(Event):
    kernel: KernelRef
    grid: tuple[Value, ...]
    block: tuple[Value, ...]
    shared_bytes: Value | None
    arguments: list[Value]
    cooperative: bool = False

    @property
    def has_split_brackets(self) -> bool:
        node = self.site.node
        text = node.view.text[node.start : node.end]
        return isinstance(node, ir.Launch) and node.is_verbatim and not ("<<<" in text and ">>>" in text)


@final
@dataclass(eq=False, slots=True)
class OptIn(Event):
    kernel: KernelRef
    shared_bytes: Value


@final
@dataclass(eq=False, slots=True)
class LaunchBounds(Event):
    arguments: list[Value]


AnyEvent = TypeVar("AnyEvent", bound=Event)


@final
@dataclass(eq=False, slots=True)
class Trace:
    root: ir.Node
    events: dict[type[Event], list[Any]] = field(default_factory=dict)
    parameters: list[Value] = field(default_factory=list)
    template: dict[str, Value] = field(default_factory=dict)
    axes: set[int] = field(default_factory=set)  # of threadIdx that it reads
    followed: set[ir.Function] = field(default_factory=set)  # callees that were traced in full
    used: set[Variable] = field(default_factory=set)  # in shared or global memory
    over_budget: bool = False
    tells_gpus_by_name: bool = False
    origin: tuple[Program, Config] | None = None  # from which a function that it followed can be traced alone

    def of(self, kind: type[AnyEvent]) -> list[AnyEvent]:
        return self.events.get(kind) or []

    @property
    def function(self) -> ir.Function | None:
        return self.root if isinstance(self.root, ir.Function) else None

    @property
    def is_kernel(self) -> bool:
        return self.function is not None and self.function.is_kernel
