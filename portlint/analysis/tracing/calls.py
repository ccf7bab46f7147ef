"""Follows calls into the project's own functions."""

from __future__ import annotations

from abc import abstractmethod
from collections import Counter
from typing import NamedTuple

from portlint.analysis.model.control import Frame
from portlint.analysis.model.events import Result, Sync
from portlint.analysis.model.scopes import Cell, Declared, Scope
from portlint.analysis.model.types import UNKNOWN, Type, scalar
from portlint.analysis.model.values import (
    BLOCK,
    CAPABILITY,
    DATA,
    GROUP,
    LOOP,
    THREAD,
    WAVE,
    EXCHANGE,
    LIMIT,
    MASK,
    RUNTIME,
    TEMPLATE,
    UNDEFINED,
    Value,
    flags_of,
    named,
    number,
    opaque,
    select,
)
from portlint.analysis.program import Viewpoint
from portlint.analysis.relevance import HOST, SMALL, THREADS, TOGETHER, UNPORTABLE
from portlint.analysis.tracing.expressions import Expressions
from portlint.analysis.tracing.memory import record
from portlint.analysis.tracing.names import identity, is_field
from portlint.analysis.tracing.overloads import Operand, choose_overload, deduce_from_operands, unknown_operands
from portlint.analysis.tracing.state import Outcome
from portlint.analysis.tracing.templates import Argument
from portlint.knowledge.intrinsics import is_harmless
from portlint.syntax import ir

_MOST_CALL_DEPTH = 24
# In `bulk`. Past its allowance a callee is no longer followed, and its summary stands in.
_ALLOWANCE_PER_TRACE = 20_000
_PER_HELPER_AND_TRACE = 600
_PER_LARGE_CALLEE_AND_FILE = 500
_FOR_NEW_ARGUMENTS = 6
_LARGE = 100
_LARGE_ON_HOST = 20
_CARRIED = MASK | CAPABILITY


class Callee(NamedTuple):
    function: ir.Function
    scope: Scope  # with its template parameters bound


class Calls(Expressions):
    def __init__(self, viewpoint: Viewpoint, root: ir.Node) -> None:
        super().__init__(viewpoint, root)
        self.returns: Type = UNKNOWN
        self._spent: Counter[ir.Function | None] = Counter()
        self._pure_results: dict[object, Value] = {}
        self._barriers = viewpoint.program.barriers

    @abstractmethod
    def launch_through(self, name: str, node: ir.Node, operands: list[Operand]) -> None: ...

    def operands(self, nodes: list[ir.Node]) -> list[Operand]:
        return [self._operand(node) for node in nodes]

    def _operand(self, node: ir.Node) -> Operand:
        if type(node) is ir.Index or (type(node) is ir.Unary and node.operator == "*"):
            address = self.address(node)
            return Operand(node, self.load(address, node), address)
        return Operand(node, self.evaluate(node), None)

    def place(self, operand: Operand) -> Value:
        if operand.address:
            return operand.address
        is_place = isinstance(operand.node, ir.Name | ir.Member)
        return self.address(operand.node) if is_place else self.temporary(operand.value, operand.node)

    def callee(self, declared: Declared, given: list[Argument], operands: list[Operand] | None) -> Callee | None:
        """The overload that a call means, or None where that cannot be told."""
        functions = [entity for entity in declared.entities if isinstance(entity, ir.Function)]
        if declared.scope and declared.scope.record and not all(function.lower_body for function in functions):
            owner = declared.scope.record.name
            outside = (e for e in self.viewpoint.entities(functions[0].name) if isinstance(e, ir.Function))
            functions += [function for function in outside if function.scope and function.scope.name == owner]

        def home(function: ir.Function) -> Scope:
            return declared.scope or Scope(None, function.view.declaration.namespace)

        def fits(function: ir.Function) -> bool | None:
            return self.matches(function, function.pattern or [], given, home(function))[0]

        function = choose_overload(functions, len(given), operands, self.viewpoint.device, fits)
        if function is None:
            return None
        given = given if function.pattern is None else []
        return Callee(
            function, self.bind(function, given, home(function), deduce_from_operands(function, operands or []))
        )

    def invoke(self, callee: Callee, node: ir.Node, operands: list[Operand], this: Value | None = None) -> Value:
        function = callee.function
        key = None if this else _signature(callee, operands)
        if known := self._pure_results.get(key):
            return _repeated(known, function, node, operands)
        if not self._is_worth_following(callee, operands):
            return self._summarised(callee, node, operands, this)
        events = self.event_count
        outer = self.frame, self.scope, self.returns, self.pruned
        scope = callee.scope
        if this:
            scope.names["this"] = this
        places = [
            self.place(operand) if parameter.type.reference else None
            for parameter, operand in zip(function.parameters, operands, strict=False)
        ]
        self.frame, self.scope, self.pruned = Frame(function, node, self.frame, self.frame.depth + 1), scope, False
        for index, parameter in enumerate(function.parameters):
            given = operands[index:] if "pack" in parameter.specifiers else operands[index : index + 1]
            self._pass(parameter, given, places[index] if index < len(places) else None)
        barriers = len(self.trace.of(Sync))
        result = self.run_body(function)
        self._barriers.update({function: sync.name for sync in self.trace.of(Sync)[barriers:] if sync.reach == "block"})
        if self.guard.runs and not self.pruned:
            self.trace.followed.add(function)
        self.frame, self.scope, self.returns, self.pruned = outer
        reads_threads = self.viewpoint.relevance.of_function(function) & THREADS and result.const is None
        if key and self.event_count == events and self.alive and not reads_threads and _is_repeatable(result):
            self._pure_results[key] = result
        return named(result, node, f"{function.name}()") if function.name else result

    def _pass(self, parameter: ir.Variable, given: list[Operand], place: Value | None) -> None:
        kind = self.resolve_type(parameter.type)
        if kind.kind == "array":
            kind = Type("pointer", bits=64, element=kind.element, volatile=kind.volatile)
        if len(given) == 1:
            value = self.convert(given[0].value, kind, given[0].node, "parameter", parameter.name, parameter)
        elif parameter.initial and not given:
            value = self.convert(
                self.evaluate(parameter.initial), kind, parameter.initial, "parameter", parameter.name, parameter
            )
        else:
            value = opaque(parameter, [operand.value for operand in given])
        cell = self.new_cell(parameter.name, value.type, parameter, named(value, parameter, parameter.name, RUNTIME))
        cell.alias = (
            place if not parameter.type.const or (place and place.root and place.root.space == "shared") else None
        )
        self.scope.names[parameter.name] = cell

    def run_body(self, function: ir.Function) -> Value:
        self.returns = self.resolve_type(function.returns) if function.returns else UNKNOWN
        results: list[Value] = []

        def run() -> None:
            if function.body:
                self.execute(function.body)
            for escape in reversed(self.land(lambda escape: escape.kind == "return")):
                if escape.result:
                    results.append(
                        select(escape.test, escape.result, results[-1], escape.node) if results else escape.result
                    )

        outcome = self.isolated(self.guard, run)
        leaving = [escape for escape in outcome.escapes if escape.kind == "exit"]
        self.adopt(Outcome(outcome.values, outcome.alive, leaving))
        return results[-1] if results else opaque(function, (), self.returns)

    def _is_worth_following(self, callee: Callee, operands: list[Operand]) -> bool:
        function = callee.function
        if function.lower_body is None or self.frame.depth >= _MOST_CALL_DEPTH:
            return False
        size, is_lambda = function.bulk, "lambda" in function.specifiers
        if not is_lambda and not self._matters(callee, operands):
            return False
        is_constant = "constexpr" in function.specifiers and all(o.value.const is not None for o in operands)
        if not is_constant and any(frame.function is function for frame in self.frame.chain()):
            return False
        if self._spent[None] > _ALLOWANCE_PER_TRACE:
            self.trace.over_budget = True
            return False
        if size > (_LARGE if self.viewpoint.device else _LARGE_ON_HOST) and not is_lambda:
            # Other constants, or other arguments that differ between threads, can open other paths to a barrier.
            is_new = self.viewpoint.device and self._is_a_new_way_to_call(function, operands)
            allowance = max(_PER_LARGE_CALLEE_AND_FILE, size) * (_FOR_NEW_ARGUMENTS if is_new else 1)
            if not self.viewpoint.spend(function, size, allowance):
                return False
        elif self._spent[function] > _PER_HELPER_AND_TRACE:
            return False
        self._spent[function] += size
        self._spent[None] += size
        return True

    def _is_a_new_way_to_call(self, function: ir.Function, operands: list[Operand]) -> bool:
        given = ((operand.value.const, operand.value.flags & (THREAD | LOOP)) for operand in operands)
        way, ways = (self.viewpoint.bit, function, *given), self.viewpoint.program.ways_to_call
        is_new = way not in ways
        ways.add(way)
        return is_new

    def _matters(self, callee: Callee, operands: list[Operand]) -> bool:
        function, values = callee.function, [operand.value for operand in operands]
        if _carries_something(values):
            return True
        reach, size = self.viewpoint.relevance.of_function(function), function.bulk
        if self.viewpoint.device:
            is_own = function.view.source is self.trace.root.view.source
            if reach & (THREADS | TOGETHER) or (is_own and reach & UNPORTABLE):
                return True
            if size < SMALL and _points_to_shared(values):
                return True
        elif reach & HOST and self.viewpoint.program.on_host.is_within_reach(function.view.declaration, size):
            return True
        if "constexpr" in function.specifiers and size < _LARGE and all(value.const is not None for value in values):
            return True
        return size < SMALL and self._may_give_an_index(callee)

    def _may_give_an_index(self, callee: Callee) -> bool:
        returns = callee.function.returns
        if returns and isinstance(returns.base, ir.Name) and returns.base.name == "void" and not returns.pointers:
            return any(map(_is_integer_result, callee.function.parameters))
        kind = self._result_type(callee)
        is_data = kind.kind in ("float", "vector") or (kind.kind == "external" and kind.name != "dim3")
        return not is_data and (self.viewpoint.device or kind.kind != "pointer")

    def _result_type(self, callee: Callee) -> Type:
        with self.inside(callee.scope):
            return self.resolve_type(callee.function.returns) if callee.function.returns else UNKNOWN

    def call_idle(self, name: str, node: ir.Call) -> Value | None:
        """A call that is known, without parsing the callee, to do nothing that matters."""
        idle = self.viewpoint.program.idle(name, self.viewpoint.relevance)
        if idle is None:
            return None
        plain = (self.scope.lookup(a.name) for a in node.arguments if type(a) is ir.Name)
        cells = [cell for cell in plain if type(cell) is Cell]
        if any(cell.value.flags & _CARRIED or cell.value.bare.op == "function" for cell in cells):
            return None
        if idle.takes_references and any(cell.type.kind in ("int", "bool", "record", "unknown") for cell in cells):
            return None
        if idle.is_small and any(cell.space == "shared" or cell.value.root for cell in cells):
            return None
        inputs = [operand.value for operand in self.operands(node.arguments)]
        for value in inputs:
            self.clobber(value, inputs, node)
        return self._handed_on(node, inputs, scalar(idle.result))

    def _summarised(self, callee: Callee, node: ir.Node, operands: list[Operand], this: Value | None) -> Value:
        function, inputs = callee.function, [operand.value for operand in operands]
        together = self.viewpoint.device and self.viewpoint.relevance.of_function(function) & TOGETHER
        if barrier := self._barriers.get(function):
            self.record(Sync(self.site(node), "block", barrier))
        elif function.lower_body is None or together:
            self.record(Sync(self.site(node), "unknown", function.name))
        if this:
            inputs.append(self.load(this, node) if this.root and this.root.space == "local" else this)
        if together:
            inputs = [opaque(node)]  # it may well hand every thread the same result
        for parameter, operand in zip(function.parameters, operands, strict=False):
            if parameter.type.reference and not parameter.type.const:
                self.clobber(self.place(operand), inputs, node)
            elif parameter.type.pointers or parameter.type.bounds:
                self.clobber(operand.value, inputs, node)
        if "noreturn" in function.specifiers:
            self.alive = False
        return self._handed_on(node, inputs, self._result_type(callee))

    def _handed_on(self, node: ir.Node, inputs: list[Value], kind: Type) -> Value:
        value = opaque(node, inputs, kind)
        if not inputs:
            value.flags |= TEMPLATE
        return value

    def call_unknown(self, name: str, node: ir.Node, operands: list[Operand], this: Value | None = None) -> Value:
        """A function that the project does not define holds no barrier, and may compute anything from its arguments."""
        inputs = [operand.value for operand in operands]
        if is_harmless(name) and not any(value.root for value in inputs):
            return opaque(node, inputs, inputs[0].type if inputs and inputs[0].type.kind == "float" else UNKNOWN)
        if self.viewpoint.device and not is_harmless(name):
            self.record(Sync(self.site(node), "unknown", name))
        if this:
            inputs.append(self.load(this, node) if this.root and this.root.space == "local" else this)
        for operand in operands:
            value = operand.value.bare
            if value.op == "function" and "lambda" in getattr(value.node, "specifiers", ()):
                self.call_blindly(value, inputs)
            elif value is UNDEFINED and isinstance(operand.node, ir.Name):
                self.clobber(self.place(operand), inputs, node)
            else:
                self.clobber(operand.value, inputs, node)
        self.launch_through(name, node, operands)
        # Through shared memory it may hand every thread the same result.
        in_shared = [
            value.bare.args[0] if value.bare.op == "load" else value for value in inputs if not _is_number(value)
        ]
        return self._handed_on(node, [opaque(node)] if _points_to_shared(in_shared) else inputs, UNKNOWN)

    def call_blindly(self, closure: Value, inputs: list[Value]) -> None:
        """Run a lambda that was handed to something unknown, which may or may not call it."""
        declared, _ = closure.info
        function = declared.entities[0]
        if "device" in function.specifiers and not self.viewpoint.device:
            return  # it is a root of the device pass
        unknown = unknown_operands(function)
        callee = Callee(function, self.bind(function, [], declared.scope))
        self.branch(opaque(function), function, lambda: self.invoke(callee, function, unknown), None)

    def call_method(
        self, owner: Value, name: str, given: list[Argument], node: ir.Node, operands: list[Operand]
    ) -> Value | None:
        members = (owner.type.element or UNKNOWN).scope
        found = self.member(members, name) if members else None
        if not isinstance(found, Declared) or is_field(found) or not isinstance(found.entities[0], ir.Function):
            return None
        callee = self.callee(found, given, operands)
        return self.invoke(callee, node, operands, owner) if callee else self.call_unknown(name, node, operands, owner)

    def call_operator(self, owner: Value, name: str, node: ir.Node, arguments: list[ir.Node]) -> Value | None:
        if owner.type.scope is None or self.member(owner.type.scope, name) is None:
            return None
        return self.call_method(self.temporary(owner, node), name, [], node, self.operands(arguments))

    def construct(self, kind: Type, node: ir.Node, arguments: list[ir.Node]) -> Value:
        operands = self.operands(arguments)
        given = [operand.value for operand in operands]
        if kind.name == "dim3" and not (len(given) == 1 and given[0].type.name == "dim3"):
            return self.as_dim3((*given, *[number(1, None)] * 3), node, kind)
        if len(given) == 1 and (
            kind.kind not in ("record", "array", "external") or given[0].type.name == kind.name != ""
        ):
            return self.convert(given[0], kind, node, "cast")
        if not given and kind.kind in ("int", "bool"):
            return number(0, node, kind)
        if kind.scope and kind.scope.record:
            return self._construct_record(kind, kind.scope, node, operands)
        if kind.name == "atomic_ref" and operands:
            return Value("opaque", (), node, kind, DATA, info=self.place(operands[0]))
        return opaque(node, given, kind)

    def as_dim3(self, sizes: tuple[Value, ...], node: ir.Node, kind: Type) -> Value:
        return record(UNDEFINED, dict(zip("xyz", sizes, strict=False)), node, kind)

    def _construct_record(self, kind: Type, members: Scope, node: ir.Node, operands: list[Operand]) -> Value:
        assert members.record
        fields = [m for m in members.record.members if isinstance(m, ir.Variable) and "static" not in m.specifiers]
        with self.inside(members):
            defaults = {
                field.name: self.evaluate(field.initial) for field in fields if isinstance(field.initial, ir.Number)
            }
        this = self.temporary(record(opaque(node, (), kind), defaults, node, kind), node)
        if self.call_method(this, kind.name, [], node, operands) is None:
            designators = node.designators if isinstance(node, ir.Braces) else {}
            for index, (field, operand) in enumerate(zip(fields, operands, strict=False)):
                name = designators.get(index, field.name)
                value = self.convert(operand.value, self.field_type(kind, name), operand.node, "store", name)
                self.store(self.member_address(this, name, operand.node), value, operand.node)
        elif this.root and this.root.value.bare.op == "record" and this.root.value.bare.info == defaults:
            return opaque(node, [operand.value for operand in operands], kind)  # the constructor was not followed
        return self.load(this, node)

    def hand_back(self, value: Value, node: ir.Node) -> None:
        if value.flags & (EXCHANGE | CAPABILITY) or value.const:
            self.record(Result(self.site(node), value))


def _signature(callee: Callee, operands: list[Operand]) -> tuple[object, ...] | None:
    """Equal for calls that a function without side effects cannot tell apart by anything that a rule reads."""
    function = callee.function
    if not function.name or any(
        p.type.pointers or (p.type.reference and not p.type.const) for p in function.parameters
    ):
        return None
    bound = (meaning for meaning in callee.scope.names.values() if isinstance(meaning, Type | Value))
    given = ((o.value.flags, o.value.const, o.value.bare.node if o.value.const else None) for o in operands)
    home = callee.scope.parent if callee.scope.parent and callee.scope.parent.record else None
    return function, home, *map(identity, bound), *given


def _is_repeatable(result: Value) -> bool:
    is_data = result.flags & DATA and not result.flags & (GROUP | WAVE | BLOCK | _CARRIED | LIMIT)
    return result.const is not None or (bool(is_data) and result.type.kind in ("int", "float", "bool"))


def _repeated(known: Value, function: ir.Function, node: ir.Node, operands: list[Operand]) -> Value:
    if known.const is not None:
        return named(known, node, f"{function.name}()")
    return opaque(node, [operand.value for operand in operands] if known.flags & (THREAD | LOOP) else (), known.type)


def _carries_something(values: list[Value]) -> bool:
    return bool(flags_of(values) & (_CARRIED | LIMIT)) or any(value.bare.op == "function" for value in values)


def _is_number(value: Value) -> bool:
    return value.type.kind in ("int", "bool", "float", "vector")


def _points_to_shared(values: list[Value]) -> bool:
    return any(value.root and value.root.space == "shared" for value in values)


def _is_integer_result(parameter: ir.Variable) -> bool:
    shape = parameter.type
    is_integer = isinstance(shape.base, ir.Name) and scalar(shape.base.name).kind in ("int", "bool")
    return is_integer and shape.reference and not shape.const
