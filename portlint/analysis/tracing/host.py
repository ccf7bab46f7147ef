"""The built-in functions of host code: launches, opt-ins and questions to the device."""

from __future__ import annotations

from portlint.analysis.model import values
from portlint.analysis.model.events import Extremum, KernelRef, Launch, OptIn
from portlint.analysis.model.types import BOOL, UNKNOWN, Type
from portlint.analysis.model.values import UNDEFINED, WAVE, Value, number, opaque
from portlint.analysis.tracing.overloads import Operand
from portlint.analysis.tracing.waves import Waves
from portlint.knowledge.intrinsics import property_of_attribute
from portlint.syntax import ir

_ONE = number(1, None)


class Host(Waves):
    def kernel_of(self, value: Value, operands: list[Operand] | None) -> KernelRef:
        function = value.bare
        name = function.node.name if isinstance(function.node, ir.Name) else ""
        callee = self.callee(function.info[0], function.info[1], operands) if function.op == "function" else None
        if callee is None:
            return KernelRef(None, name, {}, {})
        bound = {name: meaning for name, meaning in callee.scope.names.items() if isinstance(meaning, Type | Value)}
        layouts = {name: self.layout(kind) for name, kind in bound.items() if isinstance(kind, Type)}
        return KernelRef(callee.function, name, bound, layouts)

    def dimensions(self, value: Value, node: ir.Node) -> tuple[Value, ...]:
        if (
            value.type.kind in ("int", "template")
            or value.const is not None
            or value.bare.op in values.ARITHMETIC - {"select"}
        ):
            return value, _ONE, _ONE
        return tuple(self.field_of(value, axis, node) for axis in "xyz")

    def launch(self, node: ir.Launch) -> Value:
        configuration, operands = [self.evaluate(part) for part in node.configuration], self.operands(node.arguments)
        self._launch(node, self.kernel_of(self.evaluate(node.kernel), operands), configuration, operands)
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
            self.record(Launch(self.site(node), kernel, grid, block, shared, arguments, cooperative))

    def launch_by_call(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        given = [operand.value for operand in operands]
        if len(given) >= 3:
            self._launch(node, self.kernel_of(given[0], None), given[1:3] + given[4:5], [], "Cooperative" in name)
        return opaque(node)

    def launch_through(self, name: str, node: ir.Node, operands: list[Operand]) -> None:
        """A kernel handed to something unknown may be launched in any shape."""
        for operand in operands if "Occupancy" not in name and "Attribute" not in name else ():
            if operand.value.bare.op == "function" and (kernel := self.kernel_of(operand.value, None)).function:
                self._launch(node, kernel, [opaque(node), opaque(node)], [])

    def opt_in(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        if len(operands) == 3 and "dynamic" in _spelling(operands[1]).lower():
            self.record(OptIn(self.site(node), self.kernel_of(operands[0].value, None), operands[2].value))
        return opaque(node)

    def device_query(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        if len(operands) > 1:
            attribute = _spelling(operands[1])
            self.store(
                operands[0].value, self.reported(property_of_attribute(attribute) or "limit", attribute, node), node
            )
        return self.reported("limit", name, node)

    def capability_query(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        for operand, part in zip(operands, ("major", "minor"), strict=False):
            self.store(operand.value, self.reported("capability", part, node), node)
        return opaque(node)

    def extremum(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        arguments, callee = [operand.value for operand in operands], node.callee
        owner = self.type_named(callee.scope) if isinstance(callee, ir.Name) and callee.scope else UNKNOWN
        if owner.name == "numeric_limits" and owner.arguments and isinstance(kind := owner.arguments[0], Type):
            is_known = kind.kind == "int" and name == "max"
            return number((1 << kind.bits - kind.signed) - 1, node, kind) if is_known else opaque(node, (), kind)
        if len(arguments) != 2:
            return opaque(node, arguments)
        if (
            not self.viewpoint.device
            and isinstance(callee, ir.Name)
            and callee.start == node.start
            and node.view.text[node.start] != ":"
            and not callee.scope
            and not callee.arguments
        ):
            self.record(Extremum(self.site(node), name, arguments))
        return values.binary(name, arguments[0], arguments[1], node)

    def identity(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        return operands[0].value if operands else UNDEFINED

    def trap(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        self.alive = False
        return UNDEFINED

    def assertion(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        """Code after a failed assertion is still compiled, so only a test that can pass narrows the path."""
        if operands and operands[0].value.const is None and not self.viewpoint.device:
            self.branch(operands[0].value, operands[0].node, lambda: None, lambda: self.trap(name, node, []))
        return UNDEFINED

    def processor_test(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        from portlint.knowledge.amdgpu import has_builtin

        target = self.viewpoint.config.target
        subject = operands[0].node.written.strip('"') if operands else ""
        holds = subject == target.arch if name.endswith("processor_is") else has_builtin(subject, target) is not False
        return Value("number", (), node, BOOL, WAVE, int(holds))


def _spelling(operand: Operand) -> str:
    node = operand.value.bare.node
    return node.name if isinstance(node, ir.Name) else ""
