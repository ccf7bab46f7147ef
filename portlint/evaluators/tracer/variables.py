"""Declarations inside a function, and the ends of their lives."""

from __future__ import annotations

from typing import final

from portlint.evaluators.tracer.calls import Calls
from portlint.evaluators.tracer.control import Cell
from portlint.evaluators.tracer.events import SharedVariable
from portlint.evaluators.tracer.host import Host
from portlint.evaluators.tracer.memory import Memory
from portlint.evaluators.tracer.objects import Objects
from portlint.evaluators.tracer.state import State, Walker
from portlint.evaluators.tracer.written import Written
from portlint.program.flags import LOOP, RUNTIME
from portlint.program.model import UNDEFINED, Callee, Scope, Type, Value, Variable
from portlint.program.resolver import in_memory
from portlint.program.types import decayed
from portlint.program.values import Aggregate, dim3, named, opaque
from portlint.syntax import ir


@final
class Variables:
    __slots__ = ("_calls", "_host", "_memory", "_objects", "_state", "_walker", "_with_destructors", "_written")

    def __init__(
        self, state: State, walker: Walker, memory: Memory, written: Written, calls: Calls, objects: Objects, host: Host
    ) -> None:
        self._state = state
        self._walker = walker
        self._memory = memory
        self._written = written
        self._calls = calls
        self._objects = objects
        self._host = host
        self._with_destructors: set[Scope] = set()

    def declare(self, node: ir.Variable) -> None:
        state, kind = self._state, self._written.type_of_variable(node)
        is_constant = node.type.const and (node.initial is not None or kind.kind == "record")
        is_automatic = state.frame.function is not None and "static" not in node.specifiers
        is_followed = "shared" not in node.specifiers and (is_constant or is_automatic)
        state.scope.names[node.name] = variable = (
            self._local(node, kind) if is_followed else self._in_memory(node, kind)
        )
        if variable.type.scope and variable.type.scope.own(f"~{variable.type.name}"):
            self._with_destructors.add(state.scope)

    def _local(self, node: ir.Variable, kind: Type) -> Cell:
        shape, initial, memory = node.type, node.initial, self._memory
        if shape.reference and initial and not isinstance(initial, (ir.Call, ir.Braces)):
            address = self._walker.address(initial)
            if kind.kind != "int" or not shape.const or type(address.root) is not Cell:
                return Cell(node.name, address.type.element or kind if _is_auto(shape) else kind, node, alias=address)
            value = memory.load(address, initial)
        elif initial:
            value = self._objects.initial(kind, initial)
        else:
            value = (
                self._objects.construct(kind, node, []) if kind.kind == "record" or kind.name == "dim3" else UNDEFINED
            )
        if "constexpr" in node.specifiers and initial:
            value = self._constant(value, node, initial)
        if kind.name == "dim3" and value.type.name != "dim3":
            value = dim3(self._host.dimensions(value, node), node, kind)
        if value is not UNDEFINED or kind.kind not in ("int", "bool", "float", "unknown", "template"):
            if _is_auto(shape) and (not shape.pointers or value.type.kind in ("pointer", "array")):
                kind = decayed(value.type)
            value = memory.convert(value, kind, node, "variable", node.name, node)
            value = named(value, node, node.name, 0 if shape.const else RUNTIME)
        return self._state.new_cell(node.name, kind, node, value)

    def _constant(self, value: Value, node: ir.Variable, initial: ir.Node) -> Value:
        """The resolver runs a loop to its end, which a trace does not."""
        value = self._written.require_constant(value, initial, "a `constexpr` value")
        if value.const is not None or not value.flags & LOOP:
            return value
        known = self._state.resolver.constant(initial, self._state.scope)
        return value if known.const is None else known

    def _in_memory(self, node: ir.Variable, kind: Type) -> Variable:
        state, variable = self._state, in_memory(node, kind)
        if variable.space == "shared" and "extern" not in node.specifiers:
            records = state.resolver.records
            layout = (state.exact.layout_of(node) if state.exact else None) or records.layout(kind)
            aligned = records.aligned(layout, node, state.scope)
            aligned.of_one_instance = layout.of_one_instance
            instance = _instance_of(state.frame.callee) if state.frame.callee else ()
            state.record(SharedVariable(state.site(node), variable, aligned, instance))
        if node.initial:
            value = self._walker.evaluate(node.initial)
            if state.frame.function and not state.viewpoint.device:
                # A static local of host code is nearly always a cached answer.
                return state.new_cell(node.name, value.type, node, named(value, node, node.name, RUNTIME))
        return variable

    def unpack(self, node: ir.Unpack) -> None:
        whole = self._walker.evaluate(node.value)
        bare, record = whole.bare, whole.type.scope.record if whole.type.scope else None
        given = bare.fields if type(bare) is Aggregate else {}
        order = [field.name for field in record.fields] if record else list(given)
        for index, name in enumerate(node.names):
            part = given.get(order[index]) if len(order) == len(node.names) else None
            self.bind(name, part or opaque(node), node)

    def bind(self, name: str, value: Value, node: ir.Node) -> None:
        self._state.scope.names[name] = self._state.new_cell(name, value.type, node, value)

    def declare_type(self, node: ir.Entity) -> None:
        if isinstance(node, ir.Alias):
            self._written.note(node.target)
        for entry in node.enumerators if isinstance(node, ir.Enum) else ():
            if entry.base and not entry.offset:
                self._written.note_constant(entry.base, "an enumerator")
        self._state.resolver.declare(node, self._state.scope)

    def using(self, node: ir.Using) -> None:
        self._written.note(node.name)
        self._state.resolver.declare(node, self._state.scope)

    def leave_scope(self) -> None:
        scope = self._state.scope
        for cell in reversed(list(scope.names.values())) if scope in self._with_destructors else ():
            if type(cell) is Cell and cell.type.scope and cell.alias is None:
                self._calls.call_method(
                    self._memory.address_of(cell, cell.node), f"~{cell.type.name}", [], cell.node, []
                )


def _instance_of(callee: Callee) -> tuple[object, ...]:
    """Its template arguments, as far as they are sure to differ when these do."""
    types = [each for each in callee.arguments if isinstance(each, Type)]
    return (*callee.numbers, *[each.name if each.kind == "record" else (each.bits, each.signed) for each in types])


def _is_auto(shape: ir.TypeRef) -> bool:
    return type(shape.base) is ir.Name and shape.base.name == "auto"
