"""Variadic parameters: their expansions and folds."""

from collections.abc import Callable, Iterator, Sequence

from portlint.program.model import Pack, Scope, Value
from portlint.program.values import FALSE, TRUE, opaque
from portlint.syntax import ir


def packs_in(pattern: ir.Node, scope: Scope) -> dict[str, Pack]:
    """The known packs that an expansion of `pattern` runs through."""
    pending = [pattern]
    packs: dict[str, Pack] = {}
    for node in pending:
        if isinstance(node, ir.Name) and node.scope is None and isinstance(pack := scope.local(node.name), Pack):
            packs[node.name] = pack
        if not isinstance(node, (ir.Expansion, ir.Fold)) and not (isinstance(node, ir.SizeOf) and node.what == "pack"):
            pending += node.children()
    return packs


def steps(pattern: ir.Node, scope: Scope) -> list[Scope] | None:
    """A scope for each item of the packs in `pattern`, in which they name that item. None where no pack is known."""
    if not (packs := packs_in(pattern, scope)):
        return None
    rows = zip(*(pack.items for pack in packs.values()), strict=False)
    return [Scope(scope, scope.namespace, dict(zip(packs, row, strict=True))) for row in rows]


def expanded(nodes: Sequence[ir.Node], scope: Scope) -> Iterator[tuple[ir.Node, Scope]]:
    """A list of arguments, each with the scope to read it in. The pattern of an unknown pack stands once."""
    for node in nodes:
        if type(node) is ir.Expansion:
            scopes = steps(node.pattern, scope)
            yield from ((node.pattern, inner) for inner in ([scope] if scopes is None else scopes))
        else:
            yield node, scope


def folded(
    node: ir.Fold,
    scope: Scope,
    evaluate: Callable[[ir.Node, Scope], Value],
    operate: Callable[[str, Value, Value, ir.Node], Value],
) -> Value:
    """A fold expression, in the caller's own arithmetic."""
    pattern, initial, from_left = node.pattern, node.initial, node.from_left
    if initial and not packs_in(pattern, scope) and packs_in(initial, scope):
        pattern, initial, from_left = initial, pattern, not from_left
    if (scopes := steps(pattern, scope)) is None:
        return opaque(node, [evaluate(part, scope) for part in (pattern, initial) if part])
    items = [evaluate(pattern, inner) for inner in scopes]
    items = ([evaluate(initial, scope)] if initial else []) + (items if from_left else items[::-1])
    result = items[0] if items else TRUE if node.operator == "&&" else FALSE
    for item in items[1:]:
        result = operate(node.operator, result, item, node) if from_left else operate(node.operator, item, result, node)
    return result
