"""A loop's body runs once, with a symbol for each variable that it changes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import final

from portlint.evaluators.tracer.calls import Calls
from portlint.evaluators.tracer.control import Cell, Guard
from portlint.evaluators.tracer.events import LoopRun, Site
from portlint.evaluators.tracer.memory import Memory, left_by_loop
from portlint.evaluators.tracer.state import Outcome, State, Walker
from portlint.evaluators.tracer.values import LoopVariable
from portlint.evaluators.tracer.variables import Variables
from portlint.program.flags import LOOP, RUNTIME
from portlint.program.model import UNKNOWN, Value
from portlint.program.values import FALSE, TRUE, Aggregate, Opaque, both, named, opaque
from portlint.syntax import ir

_MOST_RETRIES = 20
_MOST_UNROLLED = 8


@final
@dataclass(eq=False, slots=True, repr=False)
class _Trip:
    outcome: Outcome
    guard: Guard
    variables: dict[Cell, LoopVariable]
    site: Site


@final
class Loops:
    __slots__ = ("_calls", "_memory", "_retries_left", "_state", "_variables", "_walker")

    def __init__(self, state: State, walker: Walker, memory: Memory, calls: Calls, variables: Variables) -> None:
        self._state = state
        self._walker = walker
        self._memory = memory
        self._calls = calls
        self._variables = variables
        self._retries_left = _MOST_RETRIES

    def loop(self, node: ir.Loop) -> None:
        state = self._state
        if not node.tests_first and isinstance(node.test, ir.Number) and not node.test.value:
            state.adopt(state.isolated(state.guard, partial(self._run_once, node)))
        else:
            self._repeat(node, partial(self._run_trip, node))

    def _run_once(self, node: ir.Loop) -> None:
        self._walker.execute(node.body)
        self._state.land(lambda escape: escape.kind in ("break", "continue"))

    def _run_trip(self, node: ir.Loop, guard: Guard) -> None:
        state, walker = self._state, self._walker
        guard.tests_first = node.tests_first
        if node.test and node.tests_first:
            guard.test = walker.evaluate(node.test)
        if guard.test.const != 0:
            walker.execute(node.body)
        state.land(lambda escape: escape.kind == "continue")
        if node.step and state.alive:
            walker.evaluate(node.step)
        if node.test and not node.tests_first:
            guard.test = walker.evaluate(node.test) if state.alive else FALSE

    def range_loop(self, node: ir.RangeLoop) -> None:
        """Over a range of the project's own making, the number of trips depends on both its ends."""
        owner = self._walker.address(node.items)
        if distances := self._distances_in(node, owner):
            self._state.adopt(self._state.isolated(self._state.guard, partial(self._run_each, node, distances)))
            return
        test: Value = Opaque((), node)
        if isinstance(node.items, (ir.Call, ir.Braces)):
            ends = [self._calls.call_method(owner, name, [], node.items, []) for name in ("begin", "end")]
            test = opaque(node, [end for end in ends if end and end.type.kind != "pointer"])
        self._repeat(node, partial(self._run_item, node, owner, test))

    def _distances_in(self, node: ir.RangeLoop, owner: Value) -> list[Value]:
        """A short list of numbers that a shuffle is repeated for."""
        if type(owner.root) is not Cell or "shfl" not in node.view.text[node.body.start : node.body.end].lower():
            return []
        table = owner.root.value.bare
        is_a_list = type(table) is Aggregate and "0" in table.fields
        listed = table.args[1:] if is_a_list else table.args if isinstance(node.items, ir.Braces) else ()
        length = table.type.length.const if table.type.length else len(listed)
        is_known = length == len(listed) <= _MOST_UNROLLED and all(each.const is not None for each in listed)
        return list(listed) if is_known else []

    def _run_each(self, node: ir.RangeLoop, items: list[Value]) -> None:
        state, outer = self._state, self._state.scope
        for item in items:
            if state.alive and isinstance(node.variable, ir.Variable):
                state.scope = outer.child()
                self._variables.bind(node.variable.name, named(item, node.variable, "", RUNTIME), node.variable)
                self._walker.execute(node.body)
                state.land(lambda escape: escape.kind == "continue")
        state.scope = outer
        state.land(lambda escape: escape.kind == "break")

    def _run_item(self, node: ir.RangeLoop, owner: Value, test: Value, guard: Guard) -> None:
        state, variable, whole = self._state, node.variable, self._memory.load(owner, node.items)
        guard.test, outer = test, state.scope
        state.scope = outer.child()
        if isinstance(variable, ir.Variable):
            kind = state.resolver.type_of(variable.type, outer)
            kind = whole.type.element or UNKNOWN if kind is UNKNOWN and whole.type.kind == "array" else kind
            self._variables.bind(variable.name, opaque(node, [whole], kind), variable)
        for name in variable.names if isinstance(variable, ir.Unpack) else ():
            self._variables.bind(name, opaque(node), variable)
        self._walker.execute(node.body)
        state.land(lambda escape: escape.kind == "continue")
        state.scope = outer

    def _repeat(self, node: ir.Loop | ir.RangeLoop, run: Callable[[Guard], None]) -> None:
        state, cells = self._state, self._changed_by(node.assigned)
        events = {kind: len(found) for kind, found in state.trace.events.items()}
        trip = self._trip(node, run, cells, {})
        kept = {cell: self._constants_kept(cell, trip) for cell in trip.outcome.values}
        unforeseen = [cell for cell in trip.outcome.values if cell not in trip.variables and _is_misleading(cell)]
        if (unforeseen or any(kept.get(cell) for cell in cells)) and self._retries_left:
            # The trip may have skipped code for a constant that the loop changes, or lost one that it keeps.
            self._retries_left -= 1
            for kind, found in state.trace.events.items():
                del found[events.get(kind, 0) :]
            trip = self._trip(node, run, [*cells, *unforeseen], kept)
        state.record(LoopRun(trip.site, trip.guard, list(trip.variables.values()), state.clock))
        self._leave(node, trip)

    def _constants_kept(self, cell: Cell, trip: _Trip) -> dict[str, Value]:
        """The known fields of an object that a trip changes in other fields only."""
        first, last, start = cell.value.bare, trip.outcome.values[cell], trip.variables.get(cell, cell.value)
        if type(first) is not Aggregate or cell.type.kind != "record":
            return {}
        known = ((name, value) for name, value in first.fields.items() if value.const)
        field_of = partial(self._memory.field_of, node=cell.node)
        return {name: value for name, value in known if field_of(last, name) is field_of(start, name)}

    def _changed_by(self, assigned: frozenset[str]) -> list[Cell]:
        cells: dict[Cell, None] = {}
        for name in sorted(assigned):
            found = self._state.scope.local(name)
            cell = found.alias.root if type(found) is Cell and found.alias else found
            if type(cell) is Cell:
                cells[cell] = None
        return list(cells)

    def _trip(
        self, node: ir.Node, run: Callable[[Guard], None], cells: list[Cell], kept: dict[Cell, dict[str, Value]]
    ) -> _Trip:
        state = self._state
        guard = Guard(state.guard, TRUE, True, "loop", node, state.frame, state.guard.runs, exits=[])
        site = state.site(node)
        variables: dict[Cell, LoopVariable] = {}
        for cell in cells:
            first = cell.value
            variables[cell] = LoopVariable(
                (first,), node, cell.type, first.flags | LOOP | RUNTIME, None, first.root, loop=guard
            )
            if fields := kept.get(cell):
                self._memory.keep_fields(variables[cell], fields)

        def start() -> None:
            for cell, variable in variables.items():
                state.write(cell, variable)
            run(guard)

        outcome = state.isolated(guard, start)
        for cell, variable in variables.items():
            self._memory.close_loop_variable(
                variable, outcome.values.get(cell, variable) if outcome.alive else variable
            )
        guard.exits = [Guard(guard, e.test, False, e.kind, e.node, state.frame, guard.runs) for e in outcome.escapes]
        return _Trip(outcome, guard, variables, site)

    def _leave(self, node: ir.Node, trip: _Trip) -> None:
        outcome, guard, variables = trip.outcome, trip.guard, trip.variables
        breaks = [escape for escape in outcome.escapes if escape.kind == "break"]
        onward = [escape for escape in outcome.escapes if escape.kind != "break"]
        tests = [guard.test, *(escape.test for escape in breaks)]
        for escape in onward:
            escape.test = both(guard.test, left_by_loop([escape.test], tests, node) if breaks else escape.test)
        left = {}
        for cell, last in outcome.values.items():
            possible = [variables[cell]] if cell in variables else [cell.value, last]
            possible += [escape.values[cell] for escape in breaks if cell in escape.values]
            left[cell] = left_by_loop(possible, tests, node)
        self._state.adopt(Outcome(left, bool(breaks) or not guard.test.const, onward))


def _is_misleading(cell: Cell) -> bool:
    return cell.value.const is not None or (type(cell.value.bare) is Aggregate and cell.type.kind == "record")
