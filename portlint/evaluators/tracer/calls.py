"""Follows calls into the project's own functions. A call that is not followed gives an unknown result."""

from __future__ import annotations

from collections.abc import Sequence
from typing import final

from portlint.evaluators.tracer.control import Cell, Frame, Operand
from portlint.evaluators.tracer.events import Sync
from portlint.evaluators.tracer.following import Following, points_to_shared
from portlint.evaluators.tracer.memory import Memory
from portlint.evaluators.tracer.repeats import Repeats, key_of
from portlint.evaluators.tracer.state import Outcome, State, Walker
from portlint.evaluators.tracer.values import Load
from portlint.evaluators.tracer.written import Written
from portlint.knowledge.intrinsics import is_harmless
from portlint.knowledge.intrinsics import named as intrinsics_of
from portlint.program.flags import DATA, LIMIT, LOOP, RUNTIME, TEMPLATE, THREAD
from portlint.program.model import UNDEFINED, UNKNOWN, Argument, Callee, Overloads, Pack, Type, Value
from portlint.program.packs import expanded
from portlint.program.relevance import Idle
from portlint.program.triggers import THREADS, TOGETHER
from portlint.program.types import decayed, scalar
from portlint.program.values import ONE, Aggregate, Function, named, opaque, select
from portlint.syntax import ir

_BARRIERS = intrinsics_of("barrier")


@final
class Calls:
    __slots__ = ("_barriers", "_memory", "_repeats", "_resolver", "_state", "_walker", "_written", "following")

    def __init__(self, state: State, walker: Walker, memory: Memory, written: Written) -> None:
        self.following = Following(state)
        self._state = state
        self._walker = walker
        self._memory = memory
        self._written = written
        self._resolver = state.resolver
        self._repeats = Repeats()
        self._barriers: dict[ir.Function, str] = {}  # one that a function was seen to hold

    def operands(self, nodes: Sequence[ir.Node]) -> list[Operand]:
        state = self._state
        found: list[Operand] = []
        for node in nodes:
            if type(node) is not ir.Expansion:
                found.append(self._operand(node, False))
                continue
            outer = state.scope
            for pattern, state.scope in expanded([node], outer):
                found.append(self._operand(pattern, state.scope is not outer))
            state.scope = outer
        return found

    def _operand(self, node: ir.Node, is_in_a_pack: bool) -> Operand:
        is_element = type(node) is ir.Index or (type(node) is ir.Unary and node.operator == "*")
        if is_element or (is_in_a_pack and isinstance(node, (ir.Name, ir.Member))):
            address = self._walker.address(node)
            return Operand(node, self._memory.load(address, node), address)
        return Operand(node, self._walker.evaluate(node), None)

    def place(self, operand: Operand) -> Value:
        if operand.address:
            return operand.address
        is_place = isinstance(operand.node, (ir.Name, ir.Member))
        return self._walker.address(operand.node) if is_place else self._memory.temporary(operand.value, operand.node)

    def callee(self, overloads: Overloads, given: Sequence[Argument], operands: list[Operand] | None) -> Callee | None:
        """Overloads that cannot be told apart stand in for one another only if they agree about barriers."""
        types = None if operands is None else [operand.value.type for operand in operands]
        callee = self._resolver.calls.choose(overloads, given, types)
        if callee and callee.rivals:
            waits = {_BARRIERS.isdisjoint(function.words) for function in (callee.function, *callee.rivals)}
            return callee if len(waits) == 1 else None
        return callee

    def invoke(self, callee: Callee, node: ir.Node, operands: list[Operand], this: Value | None = None) -> Value:
        return self.follow(callee, node, operands, this) or self.summarise(callee, node, operands, this)

    def follow(self, callee: Callee, node: ir.Node, operands: list[Operand], this: Value | None) -> Value | None:
        """None where it is not worth it."""
        if (exact := self._state.exact) is None:
            return self._follow(callee, node, operands, this)
        outer = exact.running
        result = self._follow(exact.enter(callee, node), node, operands, this)
        exact.running = outer
        return result

    def _follow(self, callee: Callee, node: ir.Node, operands: list[Operand], this: Value | None) -> Value | None:
        function, state = callee.function, self._state
        key = None if this else key_of(callee, operands)
        if known := self._repeats.recall(key, function, node, operands):
            return known
        if not self.following.is_worth_following(callee, operands, this):
            return None
        effects, barriers = state.effects, len(state.trace.of(Sync))
        outer = state.frame, state.scope, state.returns, state.pruned
        last = function.parameters[-1:] * (len(operands) - len(function.parameters))  # a pack takes the rest
        places = [
            self.place(operand) if parameter.type.reference else None
            for parameter, operand in zip(function.parameters + last, operands, strict=False)
        ]
        state.frame, state.pruned = Frame(function, node, state.frame, state.frame.depth + 1, callee), False
        state.scope = callee.scope.child()
        if this:
            state.scope.names["this"] = this
        self._written.note_defaults(function)
        self._pass_all(callee, operands, places)
        result = self.run_body(function)
        if barrier := next((sync for sync in state.trace.of(Sync)[barriers:] if sync.reach == "block"), None):
            self._barriers[function] = barrier.name
        if state.guard.runs and not state.pruned:
            state.trace.followed.add(function)
        state.frame, state.scope, state.returns, state.pruned = outer
        if result.flags & LOOP and not result.flags & (DATA | THREAD) and not this:
            result = self._counted(callee, node, operands) or result
        reads_threads = state.viewpoint.relevance.of_function(function) & THREADS and result.const is None
        if state.effects == effects and state.alive and not reads_threads:
            self._repeats.remember(key, result)
        labelled = named(result, node, f"{function.name}()") if function.name else result
        if referent := state.referents.get(result):
            state.referents[labelled] = referent
        return labelled

    def _counted(self, callee: Callee, node: ir.Node, operands: list[Operand]) -> Value | None:
        """The resolver runs a loop over constants to its end, which a trace does not."""
        given = [operand.value for operand in operands]
        if callee.function.is_lambda or any(value.const is None for value in given):
            return None
        result = self._resolver.constants.result_of(callee, node, given, None)
        return None if result.const is None else result

    def _pass_all(self, callee: Callee, operands: list[Operand], places: list[Value | None]) -> None:
        names = self._state.scope.names
        for at, parameter in enumerate(callee.function.parameters):
            if "pack" in parameter.specifiers:
                rest = zip(operands[at:], places[at:], strict=False)
                names[parameter.name] = Pack(tuple(self._cell(parameter, each.value, place) for each, place in rest))
                continue
            kind, place = decayed(self._written.type_of_variable(parameter)), None
            if at < len(operands):
                node, value, place = operands[at].node, operands[at].value, places[at]
            elif default := callee.default(at):
                node, value = default, self._walker.evaluate(default)
            else:
                node, value = parameter, opaque(parameter)
            value = self._memory.convert(value, kind, node, "parameter", parameter.name, parameter)
            names[parameter.name] = self._cell(parameter, value, place)

    def _cell(self, parameter: ir.Variable, value: Value, place: Value | None) -> Cell:
        cell = self._state.new_cell(
            parameter.name, value.type, parameter, named(value, parameter, parameter.name, RUNTIME)
        )
        if not parameter.type.const or (place and place.root and place.root.space == "shared"):
            cell.alias = place
        return cell

    def run_body(self, function: ir.Function) -> Value:
        state = self._state
        results: list[Value] = []
        state.returns = self._written.type_of(function.returns) if function.returns else UNKNOWN
        if state.exact and function.returns and function.name:
            state.returns = state.exact.completed(state.returns, "result", function)

        def run() -> None:
            for statement in state.viewpoint.body(function):
                self._walker.execute(statement)
            for escape in reversed(state.land(lambda escape: escape.kind == "return")):
                if escape.result:
                    results.append(
                        select(escape.test, escape.result, results[-1], escape.node) if results else escape.result
                    )

        outcome = state.isolated(state.guard, run)
        leaving = [escape for escape in outcome.escapes if escape.kind == "exit"]
        state.adopt(Outcome(outcome.values, outcome.alive, leaving))
        return results[-1] if results else opaque(function, (), state.returns)

    def summarise(self, callee: Callee, node: ir.Node, operands: list[Operand], this: Value | None) -> Value:
        function, inputs, state = callee.function, [operand.value for operand in operands], self._state
        together = state.viewpoint.device and state.viewpoint.relevance.of_function(function) & TOGETHER
        if barrier := self._barriers.get(function):
            state.record(Sync(state.site(node), "block", barrier))
        elif function.lower_body is None or together:
            state.record(Sync(state.site(node), "unknown", function.name))
        inputs += self._read_from(this, node)
        if together:
            inputs = [opaque(node)]  # it may well hand every thread the same result
        for parameter, operand in zip(function.parameters, operands, strict=False):
            if parameter.type.reference and not parameter.type.const:
                self._memory.clobber(self.place(operand), inputs, node)
            elif parameter.type.pointers or parameter.type.bounds:
                self._memory.clobber(operand.value, inputs, node)
        self._call_lambdas(operands)
        if "noreturn" in function.specifiers:
            state.alive = False
        kind = self._resolver.calls.result_type(callee)
        held = this.root.value if this and type(this.root) is Cell else UNDEFINED
        reads_threads = held.flags & THREAD or state.viewpoint.relevance.of_function(function) & THREADS
        is_closed = function.lower_body is not None and not reads_threads
        return _handed_on(node, inputs, state.exact.completed(kind, "call", node) if state.exact else kind, is_closed)

    def _read_from(self, this: Value | None, node: ir.Node) -> list[Value]:
        """Which of a local object's fields a method reads is not known, so a thread index in one does not count."""
        if this is None or type(this.root) is not Cell:
            return [this] if this else []
        held = self._memory.load(this, node)
        return [held] if held.flags & LIMIT else []

    def call_unknown(self, name: str, node: ir.Node, operands: list[Operand], this: Value | None = None) -> Value:
        """A function that the project does not define holds no barrier, and may compute anything from its arguments."""
        inputs, state = [operand.value for operand in operands], self._state
        if state.exact and (result := self._call_as_clang_does(node, operands, this)):
            return result
        if is_harmless(name) and not any(value.root for value in inputs):
            return opaque(node, inputs, inputs[0].type if inputs and inputs[0].type.kind == "float" else UNKNOWN)
        if state.viewpoint.device and not is_harmless(name):
            state.record(Sync(state.site(node), "unknown", name))
        inputs += self._read_from(this, node)
        self._call_lambdas(operands)
        for operand in operands:
            is_filled_in = _is_unset(operand.value.bare) and isinstance(operand.node, ir.Name)
            self._memory.clobber(self.place(operand) if is_filled_in else operand.value, inputs, node)
        # Through shared memory it may hand every thread the same result.
        handles = (value for value in inputs if value.type.kind not in ("int", "bool", "float", "vector"))
        in_shared = points_to_shared([value.bare.args[0] if type(value.bare) is Load else value for value in handles])
        return _handed_on(node, [opaque(node)] if in_shared else inputs, UNKNOWN)

    def _call_as_clang_does(self, node: ir.Node, operands: list[Operand], this: Value | None) -> Value | None:
        """It may know that the name is a type's, or which specialisation's function it is."""
        exact = self._state.exact
        assert exact
        kind = exact.completed(UNKNOWN, "construction", node)
        if kind.kind == "int" and len(operands) == 1:
            return self._memory.convert(operands[0].value, kind, node, "cast")
        callee = exact.callee_at(node)
        return self.invoke(callee, node, operands, this) if callee else None

    def call_idle(self, idle: Idle, node: ir.Node, operands: list[Operand]) -> Value:
        """A call that does nothing that matters, to a function that has not been parsed."""
        inputs = [operand.value for operand in operands]
        for value in inputs:
            self._memory.clobber(value, inputs, node)
        self._call_lambdas(operands)
        return _handed_on(node, inputs, scalar(idle.result), is_closed=True)

    def _call_lambdas(self, operands: list[Operand]) -> None:
        for value in (operand.value.bare for operand in operands):
            if type(value) is Function and isinstance(value.node, ir.Function):
                self.call_blindly(value)

    def call_blindly(self, closure: Function) -> None:
        """Run a lambda that was handed to something unknown, which may or may not call it."""
        function = closure.overloads.functions[0]
        if "device" in function.specifiers and not self._state.viewpoint.device:
            return  # it is a root of the device pass
        if callee := self.callee(closure.overloads, [], None):
            self._state.branch(opaque(function), function, lambda: self.invoke_blindly(callee, function), None)

    def invoke_blindly(self, callee: Callee, node: ir.Node) -> Value:
        unknown = [Operand(each, opaque(each), opaque(each)) for each in callee.function.parameters]
        return self.invoke(callee, node, unknown)

    def call_method(
        self, owner: Value, name: str, given: Sequence[Argument], node: ir.Node, operands: list[Operand]
    ) -> Value | None:
        """None where the object's class has no such method."""
        found = self._resolver.member(owner.type.element or UNKNOWN, name)
        if not isinstance(found, Overloads):
            return None
        callee = self.callee(found, given, operands)
        return self.invoke(callee, node, operands, owner) if callee else self.call_unknown(name, node, operands, owner)

    def call_operator(self, owner: Value, name: str, node: ir.Node, arguments: Sequence[ir.Node]) -> Value | None:
        if self._resolver.member(owner.type, name) is None:
            return None
        return self.call_method(self._home_of(owner, node), name, [], node, self.operands(arguments))

    def _home_of(self, owner: Value, node: ir.Node) -> Value:
        """A local object itself, so that what an operator changes in it lasts; else a copy."""
        written = node.array if type(node) is ir.Index else node.callee if type(node) is ir.Call else None
        cell = self._state.scope.local(written.name) if type(written) is ir.Name else None
        if type(cell) is Cell and cell.alias is None and cell.value is owner:
            return self._memory.address_of(cell, node)
        return self._memory.temporary(owner, node)


def _handed_on(node: ir.Node, inputs: list[Value], kind: Type, is_closed: bool = False) -> Value:
    value = opaque(node, inputs, kind, is_closed)
    value.flags |= 0 if inputs else TEMPLATE
    return value


def _is_unset(value: Value) -> bool:
    """So a function that is given it most likely fills it in."""
    is_a_bare_dim3 = type(value) is Aggregate and value.type.name == "dim3" and set(value.args[1:]) == {ONE}
    return value is UNDEFINED or is_a_bare_dim3
