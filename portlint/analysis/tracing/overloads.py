"""Picks the overload that a call means, by counts and the plainest type facts."""

from collections.abc import Callable
from dataclasses import dataclass

from portlint.analysis.model.types import Type, builtin_type
from portlint.analysis.model.values import Value, opaque
from portlint.analysis.tracing.templates import Bindings, deduce
from portlint.syntax import ir

_BARRIER = "__syncthreads"


@dataclass(eq=False, slots=True)
class Operand:
    node: ir.Node
    value: Value
    address: Value | None  # kept where working it out again would repeat its side effects


def unknown_operands(function: ir.Function) -> list[Operand]:
    return [Operand(parameter, opaque(parameter), opaque(parameter)) for parameter in function.parameters]


def choose_overload(
    functions: list[ir.Function],
    template_arguments: int,
    operands: list[Operand] | None,
    on_device: bool,
    fits_pattern: Callable[[ir.Function], bool | None],
) -> ir.Function | None:
    """`operands` is None where a function is named and not called."""
    viable = [function for function in functions if _takes(function, template_arguments, operands)]
    viable = [function for function in viable if function.lower_body] or viable
    if len(viable) > 1:
        viable = [function for function in viable if _runs_in_pass(function, on_device)] or viable
        verdicts = {function: fits_pattern(function) for function in viable if function.pattern is not None}
        viable = [f for f, fits in verdicts.items() if fits] or [f for f in viable if verdicts.get(f) is not False]
    if len(viable) <= 1:
        return viable[0] if viable else None
    scores = [_score(function, operands or []) for function in viable]
    best = [function for function, score in zip(viable, scores, strict=True) if score == max(scores)]
    # Overloads that cannot be told apart stand in for one another only if they agree about barriers.
    return best[0] if len({_BARRIER in function.text for function in best}) == 1 else None


def _takes(function: ir.Function, template_arguments: int, operands: list[Operand] | None) -> bool:
    template = function.template or []
    if function.pattern is None and template_arguments > len(template) and not any(p.pack for p in template):
        return False
    if operands is None:
        return True
    fixed = [parameter for parameter in function.parameters if "pack" not in parameter.specifiers]
    is_variadic = len(fixed) < len(function.parameters)
    required = sum(parameter.initial is None for parameter in fixed)
    # A prototype may hold default arguments that the definition does not repeat.
    return (required <= len(operands) or function.scope is not None) and (is_variadic or len(operands) <= len(fixed))


def _runs_in_pass(function: ir.Function, on_device: bool) -> bool:
    if "global" in function.specifiers:
        return not on_device
    return "device" in function.specifiers if on_device else function.specifiers & {"device", "host"} != {"device"}


def _score(function: ir.Function, operands: list[Operand]) -> int:
    score = int(function.pattern is None)
    for parameter, operand in zip(function.parameters, operands, strict=False):
        score += 4 * type_fit(parameter.type, operand.value.type)
    return score


def type_fit(wanted: ir.TypeRef, given: Type) -> int:
    """1 where the types surely match, -1 where they surely differ, else 0."""
    for _ in range(wanted.pointers):
        if given.element is None:
            return -(given.kind in ("int", "float"))
        given = given.element
    if not isinstance(wanted.base, ir.Name):
        return 0
    if builtin := builtin_type(wanted.base.name):
        return {True: 1, False: -1, None: 0}[builtin.is_same(given)]
    if given.name and wanted.base.name == given.name:
        numbers = zip(wanted.base.arguments or (), given.arguments, strict=False)
        differs = (
            isinstance(n, ir.Number) and isinstance(v, Value) and v.const not in (None, n.value) for n, v in numbers
        )
        return -1 if any(differs) else 1
    return 0


def deduce_from_operands(function: ir.Function, operands: list[Operand]) -> Bindings:
    bindings: Bindings = {}
    if function.template:
        names = {parameter.name for parameter in function.template}
        for parameter, operand in zip(function.parameters, operands, strict=False):
            deduce(parameter.type, operand.value.type, names, bindings)
    return bindings
