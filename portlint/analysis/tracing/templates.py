"""Matching template arguments against patterns, for specialisations and for deduction."""

from collections.abc import Callable, Container

from portlint.analysis.model.types import UNKNOWN, Type
from portlint.analysis.model.values import Value
from portlint.syntax import ir

Argument = Type | Value
Bindings = dict[str, Argument]


def deduce(pattern: ir.Node, argument: Argument, parameters: Container[str], bindings: Bindings) -> None:
    """Bind the parameters in `T`, `T *` or `Tile<T, N>` to the matching parts of `argument`."""
    if isinstance(pattern, ir.TypeRef):
        for _ in range(pattern.pointers + len(pattern.bounds)):
            if not isinstance(argument, Type) or argument.element is None:
                return
            argument = argument.element
        pattern = pattern.base
    if not isinstance(pattern, ir.Name):
        return
    if pattern.arguments and isinstance(argument, Type) and argument.name == pattern.name:
        for inner, part in zip(pattern.arguments, argument.arguments, strict=False):
            deduce(inner, part, parameters, bindings)
    elif pattern.scope is None and pattern.name in parameters and argument is not UNKNOWN:
        bindings.setdefault(pattern.name, argument)


def match_pattern(
    entity: ir.Entity, pattern: list[ir.Node], arguments: list[Argument], evaluate: Callable[[ir.Node], Argument]
) -> tuple[bool | None, Bindings]:
    """Whether a specialisation fits the arguments; None where that cannot be told."""
    parameters = {parameter.name for parameter in entity.template or ()}
    bindings: Bindings = {}
    verdict: bool | None = True if len(pattern) <= len(arguments) else None
    for node, argument in zip(pattern, arguments, strict=False):
        if isinstance(node, ir.Name) and node.name in parameters and not node.scope:
            fits = _equal(bindings[node.name], argument) if node.name in bindings else True
            bindings.setdefault(node.name, argument)
        elif parameters.isdisjoint(node.view.text[node.start : node.end].translate(_PUNCTUATION).split()):
            fits = _equal(evaluate(node), argument)
        else:
            fits = None
        if fits is False:
            return False, bindings
        verdict = verdict and fits
    return verdict, bindings


_PUNCTUATION = str.maketrans(dict.fromkeys("<>,()*&:+-/!=|[]", " "))


def _equal(left: Argument, right: Argument) -> bool | None:
    if isinstance(left, Type) and isinstance(right, Type):
        return left.is_same(right)
    if isinstance(left, Value) and isinstance(right, Value) and None not in (left.const, right.const):
        return left.const == right.const
    return None
