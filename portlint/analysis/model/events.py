"""What happened in a trace that some rule may care about."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

from portlint.analysis.model.control import Frame, Guard
from portlint.analysis.model.layout import Layout
from portlint.analysis.model.scopes import Cell
from portlint.analysis.model.types import Type
from portlint.analysis.model.values import ARCH, Value, terms
from portlint.sources.span import Label
from portlint.syntax import ir

SyncReach = Literal["grid", "block", "wave", "unknown"]


class Site(NamedTuple):
    node: ir.Node
    guard: Guard
    frame: Frame
    order: int

    @property
    def may_be_discarded(self) -> bool:
        """It stands under an `if constexpr` whose outcome is not known."""
        return any(guard.constexpr for guard in self.guard.chain())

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


@dataclass(eq=False, slots=True)
class Sync(Event):
    """`unknown` is a call or an instruction that may or may not synchronise."""

    reach: SyncReach
    name: str


@dataclass(eq=False, slots=True)
class WaveOp(Event):
    """A shuffle, ballot, vote, `__syncwarp` or library collective."""

    name: str
    kind: Literal["index", "up", "down", "xor", "ballot", "vote", "sync", "collective"]
    arguments: list[Value]  # without the mask
    mask: Value | None
    mask_node: ir.Node | None
    result: Value
    width: Value | None = None  # None for the whole wave
    dropped_mask: Value | None = None  # what a shim round it was given and did not pass on
    storage: Value | None = None  # the object of a library collective

    @property
    def is_shuffle(self) -> bool:
        return self.kind in ("index", "up", "down", "xor")

    @property
    def selector(self) -> Value | None:
        """A shuffle's source lane or distance."""
        return self.arguments[1] if self.is_shuffle and len(self.arguments) > 1 else None


@dataclass(eq=False, slots=True)
class Narrowing(Event):
    """A lane mask meets something with fewer bits."""

    value: Value
    bits: int  # 0 where the type is a template parameter
    how: Literal["variable", "parameter", "return", "store", "cast", "function", "comparison", "and"]
    name: str
    type: Type
    declaration: ir.Node | None = None


@dataclass(eq=False, slots=True)
class Shift(Event):
    """A left shift by a lane or thread, or a right shift of a lane mask."""

    value: Value


@dataclass(eq=False, slots=True)
class MaskPick(Event):
    """Bits of a lane mask are picked, with `&` or `>>`, by a thread's place in a group or by a loop."""

    mask: Value
    by: Value


@dataclass(eq=False, slots=True)
class Split(Event):
    """A thread index cut into groups: the place in the group (`lane`), or the group's number (`index`)."""

    value: Value
    part: Literal["lane", "index"]
    size: int
    divisor: Value


@dataclass(eq=False, slots=True)
class Access(Event):
    """A store to any memory, or a load from shared or volatile memory."""

    address: Value
    stored: Value | None
    atomic: str = ""  # the function's name
    result: Value | None = None


@dataclass(eq=False, slots=True)
class Subscript(Event):
    """An array with a bound, indexed by something that follows the wave width."""

    bound: Value
    index: Value
    array: Cell


@dataclass(eq=False, slots=True)
class Result(Event):
    """What the traced function returns, or hands to a function that is not followed."""

    value: Value


@dataclass(eq=False, slots=True)
class LoopRun(Event):
    guard: Guard
    variables: list[Value]
    end: int  # the order of the first event after it


@dataclass(eq=False, slots=True)
class SharedVariable(Event):
    cell: Cell
    layout: Layout


@dataclass(eq=False, slots=True)
class NeedsConstant(Event):
    """`warpSize` where the language wants a constant."""

    value: Value
    context: str


@dataclass(eq=False, slots=True)
class WidthRead(Event):
    """The wave width as host code reads it, or through a retired macro."""

    value: Value
    on_host: bool

    @property
    def name(self) -> str:
        """Of the built-in; empty for a number that architecture macros chose."""
        return str(self.value.info) if self.value.op == "wave" else ""

    @property
    def literal(self) -> ir.Node | None:
        return next((part.node for part in terms(self.value) if part.op == "number" and part.flags & ARCH), None)


@dataclass(eq=False, slots=True)
class Assembly(Event):
    template: str
    constraints: list[str]
    is_a_fence: bool  # seen to hold no instruction


@dataclass(eq=False, slots=True)
class External(Event):
    """A name that the project does not declare, and that not every target has."""

    name: str  # qualified, with aliases resolved
    arguments: list[Value] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Extremum(Event):
    """An unqualified `min` or `max` in host code."""

    name: str
    arguments: list[Value]


@dataclass(eq=False, slots=True)
class Comparison(Event):
    """Of a device's capability, a lane, or a number large enough to be a capacity. A `case` counts."""

    value: Value


class KernelRef(NamedTuple):
    function: ir.Function | None
    name: str
    arguments: dict[str, Type | Value]  # by template parameter
    layouts: dict[str, Layout]  # of those that are types
    instance: str = ""  # with --deep: clang's name for this instantiation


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


@dataclass(eq=False, slots=True)
class OptIn(Event):
    kernel: KernelRef
    shared_bytes: Value


@dataclass(eq=False, slots=True)
class LaunchBounds(Event):
    arguments: list[Value]
    follows_platform: bool  # an `#if` on the vendor chose the last argument


AnyEvent = TypeVar("AnyEvent", bound=Event)


@dataclass(eq=False)
class Trace:
    root: ir.Node
    events: dict[type[Event], list[Event]] = field(default_factory=dict)
    parameters: list[Value] = field(default_factory=list)
    template: dict[str, Value] = field(default_factory=dict)
    axes: set[int] = field(default_factory=set)  # of threadIdx that it reads
    followed: set[ir.Function] = field(default_factory=set)  # callees that were traced in full
    over_budget: bool = False

    def of(self, kind: type[AnyEvent]) -> list[AnyEvent]:
        return self.events.get(kind, [])  # type: ignore[return-value]

    @property
    def function(self) -> ir.Function | None:
        return self.root if isinstance(self.root, ir.Function) else None

    @property
    def is_kernel(self) -> bool:
        return self.function is not None and "global" in self.function.specifiers
