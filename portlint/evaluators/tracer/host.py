"""Launches, and the built-in functions of host code: opt-ins, questions to the device and checks."""

from __future__ import annotations

from typing import final

from portlint.evaluators.tracer.builtins import Builtins
from portlint.evaluators.tracer.calls import Calls
from portlint.evaluators.tracer.control import Guard, Operand
from portlint.evaluators.tracer.events import Extremum, KernelRef, Launch, OptIn
from portlint.evaluators.tracer.memory import Memory
from portlint.evaluators.tracer.state import State, Walker
from portlint.evaluators.tracer.values import ARITHMETIC, choices
from portlint.knowledge.amdgpu import has_builtin
from portlint.knowledge.intrinsics import Intrinsic, property_of_attribute
from portlint.knowledge.launches import suggests
from portlint.program.flags import LIMIT, WAVE
from portlint.program.model import UNDEFINED, UNKNOWN, Callee, Type, Value
from portlint.program.standard import numeric_limit
from portlint.program.types import BOOL
from portlint.program.values import ONE, Binary, Function, Number, Opaque, Select, binary, dim3, opaque
from portlint.syntax import ir


@final
class Host:
    __slots__ = ("_builtins", "_calls", "_memory", "_state", "_walker")

    def __init__(self, state: State, walker: Walker, memory: Memory, builtins: Builtins, calls: Calls) -> None:
        self._state = state
        self._walker = walker
        self._memory = memory
        self._builtins = builtins
        self._calls = calls

    def _kernel_of(self, value: Value, operands: list[Operand] | None) -> KernelRef:
        function, exact = value.bare, self._state.exact
        names = {each.bare.node.name if isinstance(each.bare.node, ir.Name) else "" for each in choices(value)}
        name = names.pop() if len(names) == 1 else ""  # a choice among instances of one kernel keeps its name
        callee = (
            self._calls.callee(function.overloads, function.given, operands) if type(function) is Function else None
        )
        return self._kernel(callee, name, exact.instance_named(function) if exact else "")

    def _kernel(self, callee: Callee | None, name: str, instance: str = "") -> KernelRef:
        if callee is None:
            return KernelRef(None, name, {}, {}, instance)
        bound = {name: meaning for name, meaning in callee.bound.items() if isinstance(meaning, (Type, Value))}
        layout = self._state.resolver.records.layout
        layouts = {name: layout(kind) for name, kind in bound.items() if isinstance(kind, Type)}
        return KernelRef(callee.function, name, bound, layouts, instance)

    def dimensions(self, value: Value, node: ir.Node) -> tuple[Value, ...]:
        is_computed = type(value.bare) in ARITHMETIC and type(value.bare) is not Select
        is_a_number = "int" in (value.type.kind, value.bare.type.kind) or value.type.kind == "template"
        if is_a_number or value.const is not None or is_computed or _chooses_numbers(value):
            return value, ONE, ONE
        if type(value.bare) is Opaque and isinstance(value.bare.node, ir.Braces) and value.bare.type is UNKNOWN:
            return (*value.bare.args, ONE, ONE, ONE)[:3]
        if type(value.bare) is Opaque and value.bare.type is UNKNOWN:
            return value, opaque(node), opaque(node)  # a number, or a `dim3` of which nothing is known
        return tuple(self._memory.field_of(value, axis, node) for axis in "xyz")

    def launch(self, node: ir.Launch) -> Value:
        configuration = [self._walker.evaluate(part) for part in node.configuration]
        operands = self._calls.operands(node.arguments)
        self._launch(node, self._kernel_of(self._walker.evaluate(node.kernel), operands), configuration, operands)
        return UNDEFINED

    def _launch(
        self,
        node: ir.Node,
        kernel: KernelRef,
        configuration: list[Value],
        operands: list[Operand],
        cooperative: bool = False,
    ) -> None:
        if len(configuration) >= 2:
            grid, block = (self.dimensions(part, node) for part in configuration[:2])
            shared = configuration[2] if len(configuration) > 2 else None
            arguments = [operand.value for operand in operands]
            self._state.record(Launch(self._state.site(node), kernel, grid, block, shared, arguments, cooperative))

    def launch_by_call(self, intrinsic: Intrinsic, node: ir.Call, operands: list[Operand]) -> Value:
        given = [operand.value for operand in operands]
        if intrinsic.operation == "by_config" and len(given) >= 2:
            config = self._memory.load(given[0], node)
            parts = [self._memory.field_of(config, name, node) for name in ("gridDim", "blockDim", "dynamicSmemBytes")]
            self._launch(node, self._kernel_of(given[1], operands[2:]), parts, operands[2:])
        elif intrinsic.operation == "by_axes" and len(given) >= 7:
            shapes = [dim3(given[first : first + 3], node, UNKNOWN) for first in (1, 4)]
            self._launch(node, self._kernel_of(given[0], None), shapes, [])
        elif intrinsic.operation in ("plain", "cooperative") and len(given) >= 3:
            cooperative = intrinsic.operation == "cooperative"
            self._launch(node, self._kernel_of(given[0], None), given[1:3] + given[4:5], [], cooperative)
        return opaque(node)

    def launch_through(self, name: str, node: ir.Node, operands: list[Operand]) -> None:
        """A kernel handed to something unknown may be launched in any shape."""
        for operand in operands if "Occupancy" not in name and "Attribute" not in name else ():
            if type(operand.value.bare) is Function and (kernel := self._kernel_of(operand.value, None)).function:
                self._launch(node, kernel, [opaque(node), opaque(node)], [])

    def launch_by_wrapper(self, wrapper: ir.Function, node: ir.Node, operands: list[Operand], before: int) -> None:
        """One that takes a kernel, a grid and a block, and was not followed. `before` counts the earlier launches."""
        if len(operands) < 3 or type(operands[0].value.bare) is not Function or len(wrapper.parameters) < 3:
            return
        grid, block = wrapper.parameters[1:3]
        is_in_order = "thread" not in grid.name.lower() and "grid" not in block.name.lower()
        if _is_a_shape(grid) and _is_a_shape(block) and is_in_order and len(self._state.trace.of(Launch)) == before:
            kernel = self._kernel_of(operands[0].value, None)
            if kernel.function and kernel.function.is_kernel:
                self._launch(node, kernel, [operand.value for operand in operands[1:3]], [])

    def launch_elsewhere(self, kernel: Callee, node: ir.Node) -> None:
        """So may one that is instantiated for other files to launch."""
        self._launch(node, self._kernel(kernel, kernel.function.name), [opaque(node), opaque(node)], [])

    def opt_in(self, intrinsic: Intrinsic, node: ir.Call, operands: list[Operand]) -> Value:
        if len(operands) == 3 and "dynamic" in _spelling(operands[1]).lower():
            self._state.record(
                OptIn(self._state.site(node), self._kernel_of(operands[0].value, None), operands[2].value)
            )
        return opaque(node)

    def device_query(self, intrinsic: Intrinsic, node: ir.Call, operands: list[Operand]) -> Value:
        if len(operands) > 1:
            attribute = _spelling(operands[1])
            answer = self._builtins.reported(property_of_attribute(attribute) or "limit", attribute, node)
            self._memory.store(operands[0].value, answer, node)
        return self._builtins.reported("limit", intrinsic.name, node)

    def capability_query(self, intrinsic: Intrinsic, node: ir.Call, operands: list[Operand]) -> Value:
        for operand, part in zip(operands, ("major", "minor"), strict=False):
            self._memory.store(operand.value, self._builtins.reported("capability", part, node), node)
        return opaque(node)

    def extremum(self, intrinsic: Intrinsic, node: ir.Call, operands: list[Operand]) -> Value:
        arguments, name, state = [operand.value for operand in operands], node.callee, self._state
        assert isinstance(name, ir.Name)
        owner = state.resolver.type_of(name.scope, state.scope) if name.scope else UNKNOWN
        if len(arguments) != 2:
            is_a_limit = owner.name == "numeric_limits" and owner.arguments
            kind = owner.arguments[0] if is_a_limit and isinstance(owner.arguments[0], Type) else UNKNOWN
            return numeric_limit(owner, name.name, node) or opaque(node, arguments, kind)
        is_plain = name.start == node.start and node.view.text[node.start] != ":" and not (name.scope or name.arguments)
        if is_plain and not state.viewpoint.device:
            state.record(Extremum(state.site(node), name.name, arguments))
        return binary(intrinsic.operation, arguments[0], arguments[1], node)

    def identity(self, intrinsic: Intrinsic, node: ir.Call, operands: list[Operand]) -> Value:
        return operands[0].value if operands else UNDEFINED

    def trap(self, intrinsic: Intrinsic, node: ir.Call, operands: list[Operand]) -> Value:
        self._state.alive = False
        return UNDEFINED

    def assertion(self, intrinsic: Intrinsic, node: ir.Call, operands: list[Operand]) -> Value:
        """Code after a failed assertion is still compiled, so only a test that can pass narrows the path."""
        if operands and operands[0].value.const == 0 and operands[0].value.flags & LIMIT:  # this device fails it
            state = self._state
            state.guard = Guard(state.guard, operands[0].value, True, "trap", node, state.frame, False)
        elif operands and operands[0].value.const is None and not self._state.viewpoint.device:
            self._state.branch(
                operands[0].value, operands[0].node, lambda: None, lambda: self.trap(intrinsic, node, [])
            )
        return UNDEFINED

    def processor_test(self, intrinsic: Intrinsic, node: ir.Call, operands: list[Operand]) -> Value:
        target = self._state.viewpoint.config.target
        subject = operands[0].node.written.strip('"') if operands else ""
        holds = subject == target.arch if intrinsic.operation == "is" else has_builtin(subject, target) is not False
        return Number((), node, BOOL, WAVE, int(holds))


def _chooses_numbers(value: Value) -> bool:
    return type(value.bare) is Select and all(type(each.bare) in (Binary, Number) for each in choices(value))


def _is_a_shape(parameter: ir.Variable) -> bool:
    base = parameter.type.base
    return (isinstance(base, ir.Name) and base.name == "dim3") or suggests("grid", parameter.name)


def _spelling(operand: Operand) -> str:
    node = operand.value.bare.node
    return node.name if isinstance(node, ir.Name) else ""
