"""The tracer's state: variables, the control path, and how both are split and joined."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import final

from portlint.evaluators.tracer.control import Cell, Escape, Frame, Guard
from portlint.evaluators.tracer.events import Event, Site, Trace
from portlint.evaluators.tracer.exact import Exact
from portlint.program.flags import RUNTIME, TEMPLATE, WARP_SIZE, WAVE
from portlint.program.model import UNKNOWN, Scope, Type, Value
from portlint.program.resolver import Resolver
from portlint.program.values import TRUE, binary, both, opaque, select, unary
from portlint.syntax import ir

_MOST_ESCAPES = 12  # of one kind, kept apart so that a finding can name the very jump


class Walker(ABC):
    """How a part of the tracer gets back to the whole, for the code inside the code that it handles."""

    @abstractmethod
    def evaluate(self, node: ir.Node) -> Value: ...

    @abstractmethod
    def address(self, node: ir.Node) -> Value: ...

    @abstractmethod
    def execute(self, node: ir.Node) -> None: ...

    @abstractmethod
    def converted(self, value: Value, kind: Type, node: ir.Node) -> Value:
        """By a conversion or a constructor of the project's. Unchanged where there is none."""


@final
@dataclass(eq=False, slots=True)
class Region:
    """A stretch of code whose effects are collected, to be merged with those of another path."""

    start: int
    guard: Guard
    before: dict[Cell, Value] = field(default_factory=dict)
    escapes: list[Escape] = field(default_factory=list)
    arrivals: dict[tuple[Guard | None, str], Value] = field(default_factory=dict)  # who gets to a jump of a kind


@final
@dataclass(eq=False, slots=True, repr=False)
class Outcome:
    values: dict[Cell, Value]
    alive: bool
    escapes: list[Escape]


_NO_EFFECT = Outcome({}, True, [])


@final
class State:
    __slots__ = (
        "alive", "chosen_by_wave", "clock", "effects", "exact", "frame", "guard", "pruned", "referents", "region",
        "resolver", "returns", "scope", "trace", "viewpoint",
    )  # fmt: skip

    def __init__(self, resolver: Resolver, root: ir.Node, scope: Scope, exact: Exact | None) -> None:
        self.resolver = resolver
        self.viewpoint = resolver.viewpoint
        self.exact = exact
        self.trace = Trace(root)
        self.frame = Frame(self.trace.function)
        self.guard = Guard(None, TRUE, True, "branch", root, self.frame)
        self.scope = scope
        self.region = Region(0, self.guard)
        self.returns: Type = UNKNOWN
        self.alive = True  # false after a jump
        self.referents: dict[Value, Value] = {}  # for a result that is a reference to a local, its address
        self.clock = 0
        self.effects = 0  # the events that a call cannot be spared
        self.chosen_by_wave = 0  # WAVE under a test of the wave width, where every number follows the hardware
        self.pruned = False  # a template argument has cut code out of the current function

    def this(self, node: ir.Node) -> Value:
        found = self.scope.local("this")
        return found if isinstance(found, Value) else opaque(node)

    def site(self, node: ir.Node) -> Site:
        self.clock += 1
        return Site(node, self.guard, self.frame, self.clock)

    def record(self, event: Event) -> None:
        self.effects += 1
        self.observe(event)

    def observe(self, event: Event) -> None:
        """Record something that follows from the values alone."""
        self.trace.events.setdefault(type(event), []).append(event)

    def new_cell(self, name: str, kind: Type, node: ir.Node, value: Value) -> Cell:
        self.clock += 1
        return Cell(name, kind, node, "local", value, False, self.clock)

    def write(self, cell: Cell, value: Value) -> None:
        region = self.region
        if cell.born < region.start and cell not in region.before:
            region.before[cell] = cell.value
        cell.value = value

    def isolated(self, guard: Guard, action: Callable[[], object]) -> Outcome:
        """Run `action` under `guard`, then undo its effects and return them."""
        outer, outer_guard = self.region, self.guard
        self.clock += 1
        self.region = region = Region(self.clock, guard)
        self.guard = guard
        action()
        if self.alive and not region.before and not region.escapes:
            self.region, self.guard = outer, outer_guard
            return _NO_EFFECT
        for escape in region.escapes:
            escape.test = self.test_from_region_start(escape)
        outcome = Outcome({cell: cell.value for cell in region.before}, self.alive, region.escapes)
        for cell, value in region.before.items():
            cell.value = value
        self.region, self.guard, self.alive = outer, outer_guard, True
        return outcome

    def test_from_region_start(self, escape: Escape) -> Value:
        """A jump is taken only by the threads that no earlier jump of another kind took away."""
        guard, known, unknown = escape.guard, self.region.arrivals, []
        while guard is not None and guard is not self.region.guard and (guard, escape.kind) not in known:
            unknown.append(guard)
            guard = guard.parent
        arrives = known.get((guard, escape.kind), TRUE)
        for guard in reversed(unknown):
            if guard.kind not in (escape.kind, "exit", "trap"):
                arrives = both(arrives, unary("!", guard.test, None))
            known[guard, escape.kind] = arrives
        escape.guard = None
        return both(arrives, escape.test)

    def add_escapes(self, escapes: list[Escape]) -> None:
        """Take over jumps from an inner region. From here on, only the threads that took none of them are left."""
        region, guard = self.region, self.guard
        for escape in _condensed(escapes) if len(escapes) > _MOST_ESCAPES else escapes:
            for cell in region.before:
                escape.values.setdefault(cell, cell.value)
            escape.guard = guard
            region.escapes.append(escape)
            self.pass_jump(escape)

    def pass_jump(self, escape: Escape) -> None:
        self.guard = Guard(self.guard, escape.test, False, escape.kind, escape.node, self.frame, self.guard.runs)

    def land(self, arrives: Callable[[Escape], bool]) -> list[Escape]:
        """Join the jumps whose target is here with the path that falls through."""
        region = self.region
        landed = list(filter(arrives, region.escapes))
        if not landed:
            return landed
        for escape in region.escapes:
            escape.test = self.test_from_region_start(escape)
        for escape in reversed(landed):
            for cell in [*region.before, *(cell for cell in escape.values if cell not in region.before)]:
                jumped = escape.values.get(cell) or region.before[cell]
                self.write(cell, select(escape.test, jumped, cell.value, escape.node) if self.alive else jumped)
            self.alive = True
        region.escapes = [escape for escape in region.escapes if not arrives(escape)]
        self.guard = region.guard
        for escape in region.escapes:
            self.pass_jump(escape)
        return landed

    def adopt(self, outcome: Outcome) -> None:
        """Continue from the end of an isolated run."""
        if outcome.escapes:
            self.add_escapes(outcome.escapes)
        for cell, value in outcome.values.items():
            self.write(cell, value)
        self.alive = outcome.alive

    def branch(
        self,
        test: Value,
        node: ir.Node,
        then: Callable[[], object],
        otherwise: Callable[[], object] | None,
        constexpr: bool = False,
    ) -> None:
        if test.const is not None:
            taken, skipped = (then, otherwise) if test.const else (otherwise, then)
            return self._constant_branch(test, node, taken, skipped, constexpr)
        guard = self.guard
        first = self.isolated(Guard(guard, test, True, "branch", node, self.frame, guard.runs, constexpr), then)
        second = _NO_EFFECT
        if otherwise:
            second = self.isolated(
                Guard(guard, test, False, "branch", node, self.frame, guard.runs, constexpr), otherwise
            )
        if first is second:
            return None
        first, second = _simplified(first), _simplified(second)
        for escape in first.escapes:
            escape.test = both(test, escape.test)
        for escape in second.escapes:
            escape.test = both(unary("!", test, None), escape.test)
        values = first.values if first.alive else second.values
        if first.alive and second.alive:
            values = {
                cell: select(test, first.values.get(cell, cell.value), second.values.get(cell, cell.value), node)
                for cell in first.values | second.values
            }
        self.adopt(Outcome(values, first.alive or second.alive, first.escapes + second.escapes))
        if first.alive != second.alive and not (second if first.alive else first).escapes:
            # The other arm ended the program. Nobody is left behind, but what follows may rely on the test.
            self.guard = Guard(self.guard, test, first.alive, "trap", node, self.frame, guard.runs)
        return None

    def _constant_branch(
        self,
        test: Value,
        node: ir.Node,
        taken: Callable[[], object] | None,
        skipped: Callable[[], object] | None,
        constexpr: bool,
    ) -> None:
        outer = self.chosen_by_wave
        self.chosen_by_wave |= test.flags & WAVE
        if skipped and test.flags & (RUNTIME | WARP_SIZE) and not constexpr:
            self.isolated(Guard(self.guard, test, not test.const, "branch", node, self.frame, False), skipped)
        elif skipped and test.flags & TEMPLATE:
            self.pruned = True
        if taken:
            taken()
        self.chosen_by_wave = outer


def _simplified(arm: Outcome) -> Outcome:
    """Where every path through an arm jumps to one place, it does not matter which threads take which."""
    if arm.alive or len(arm.escapes) < 2 or len({(escape.kind, escape.label) for escape in arm.escapes}) > 1:
        return arm
    (escape,) = _condensed(arm.escapes)
    escape.test = TRUE
    return Outcome(arm.values, arm.alive, [escape])


def _condensed(escapes: list[Escape]) -> list[Escape]:
    """One escape per target, so that a long chain of `else if` stays linear."""
    kept: dict[tuple[str, str], Escape] = {}
    for escape in reversed(escapes):
        if later := kept.get((escape.kind, escape.label)):
            if escape.result and later.result:
                escape.result = select(escape.test, escape.result, later.result, escape.node)
            for cell in escape.values | later.values:
                mine, theirs = escape.values.get(cell, cell.value), later.values.get(cell, cell.value)
                escape.values[cell] = select(escape.test, mine, theirs, escape.node)
            escape.test = binary("||", escape.test, later.test, None)
        kept[escape.kind, escape.label] = escape
    return list(kept.values())[::-1]
