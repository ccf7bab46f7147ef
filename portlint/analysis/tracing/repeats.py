"""The results of calls without side effects, so that a helper is not followed again for the like."""

from portlint.analysis.model.types import Type
from portlint.analysis.model.values import (
    BLOCK,
    CAPABILITY,
    DATA,
    GROUP,
    LIMIT,
    LOOP,
    MASK,
    THREAD,
    WAVE,
    Value,
    named,
    opaque,
)
from portlint.analysis.tracing.following import Callee
from portlint.analysis.tracing.names import identity
from portlint.analysis.tracing.overloads import Operand
from portlint.syntax import ir

Key = tuple[object, ...] | None


class Repeats:
    def __init__(self) -> None:
        self._results: dict[Key, Value] = {}

    @staticmethod
    def key(callee: Callee, operands: list[Operand]) -> Key:
        """Equal for calls that nothing which a rule reads tells apart. None where arguments may be written to."""
        function, outer = callee.function, callee.scope.parent
        shapes = (parameter.type for parameter in function.parameters)
        if not function.name or any(shape.pointers or (shape.reference and not shape.const) for shape in shapes):
            return None
        bound = (meaning for meaning in callee.scope.names.values() if isinstance(meaning, Type | Value))
        given = ((o.value.flags, o.value.const, o.value.bare.node if o.value.const else None) for o in operands)
        return function, outer if outer and outer.record else None, *map(identity, bound), *given

    def remember(self, key: Key, result: Value) -> None:
        is_data = result.flags & DATA and not result.flags & (GROUP | WAVE | BLOCK | MASK | CAPABILITY | LIMIT)
        if key and (result.const is not None or (is_data and result.type.kind in ("int", "float", "bool"))):
            self._results[key] = result

    def recall(self, key: Key, function: ir.Function, node: ir.Node, operands: list[Operand]) -> Value | None:
        known = self._results.get(key)
        if known is None:
            return None
        if known.const is not None:
            return named(known, node, f"{function.name}()")
        inputs = [operand.value for operand in operands] if known.flags & (THREAD | LOOP) else []
        return opaque(node, inputs, known.type)
