"""The results of calls without side effects, so that a helper is not followed again for the like."""

from typing import final

from portlint.evaluators.tracer.control import Operand
from portlint.program.flags import BLOCK, CAPABILITY, DATA, GROUP, LIMIT, LOOP, MASK, THREAD, WAVE
from portlint.program.model import Callee, Pack, Value
from portlint.program.templates import identity
from portlint.program.values import named, opaque
from portlint.syntax import ir

Key = tuple[object, ...] | None


def key_of(callee: Callee, operands: list[Operand]) -> Key:
    """Equal for calls that nothing which a rule reads tells apart. None where arguments may be written to."""
    function = callee.function
    if not function.name:
        return None
    for parameter in function.parameters:
        if parameter.type.pointers or (parameter.type.reference and not parameter.type.const):
            return None
    bound = [each if isinstance(each, Pack) else identity(each) for each in callee.bound.values()]
    return function, callee.owner, *bound, *[_likeness(operand.value) for operand in operands]


def _likeness(value: Value) -> object:
    place = value.bare.node if value.const else None
    return value.flags, value.const, place, value.bare if value.type.kind == "record" else None


@final
class Repeats:
    __slots__ = ("_results",)

    def __init__(self) -> None:
        self._results: dict[Key, Value] = {}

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
