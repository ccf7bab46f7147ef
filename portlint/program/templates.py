"""Template arguments: deducing them, binding them, and choosing the specialisation that they fit."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import final

from portlint.program.flags import TEMPLATE
from portlint.program.model import UNKNOWN, Argument, Bindings, Declared, Pack, Scope, Type, Value
from portlint.program.program import Viewpoint
from portlint.program.questions import Questions
from portlint.program.types import INT, INVALID, OPEN_PACK, are_same, builtin_type
from portlint.program.values import TemplateValue, converted, named
from portlint.syntax import ir

_MOST_IDENTITY_DEPTH = 3
_FEW = 8  # specialisations, which are simply tried in turn


@final
@dataclass(eq=False, slots=True, repr=False)
class Instance:
    entity: ir.Entity | None  # None where the choice depends on something that is not known
    scope: Scope
    arguments: tuple[Argument, ...]  # with the defaults


@final
class Templates:
    __slots__ = ("_ask", "_viewpoint")

    def __init__(self, ask: Questions, viewpoint: Viewpoint) -> None:
        self._ask = ask
        self._viewpoint = viewpoint

    def bind(
        self, entity: ir.Entity, known: Bindings, home: Scope, use_defaults: bool = True
    ) -> tuple[Scope, Bindings]:
        """A scope in which each parameter has its argument, its default, or else a symbol."""
        scope = home.child()
        bound: Bindings = {}
        for parameter in entity.template or ():
            key = parameter.name or f"{parameter.node.start}"
            argument = known.get(key)
            if argument is None and parameter.default and use_defaults:
                argument = self._default(parameter.default, scope)
            if parameter.type and isinstance(argument, Value):
                argument = converted(argument, self._number_type(parameter, scope) or UNKNOWN, parameter.node)
                argument = named(argument, parameter.node, parameter.name, TEMPLATE)
            elif parameter.type and not isinstance(argument, Pack):
                kind = self._number_type(parameter, scope) or INT
                argument = TemplateValue((), parameter.node, kind, TEMPLATE, None, None, parameter.name)
            elif not isinstance(argument, (Type, Pack)):
                argument = Type("template", parameter.name)
            scope.names[parameter.name] = bound[key] = argument
        return scope, bound

    def _number_type(self, parameter: ir.TemplateParameter, scope: Scope) -> Type | None:
        """Of a parameter that is a number. Unknown for `auto`, and None for what takes a trait to work out."""
        base = parameter.type.base if parameter.type and not parameter.type.pointers else None
        if not isinstance(base, ir.Name) or base.name == "auto":
            return UNKNOWN if base else None
        if (builtin := builtin_type(base.name)) or base.scope or base.arguments:
            return builtin
        kind = self._ask.type_of(base, scope)
        return kind if kind.kind == "int" and not kind.scope else None

    def _default(self, node: ir.Node, scope: Scope) -> Argument | None:
        return self._viewpoint.nested(lambda: next(iter(self._ask.arguments([node], scope)), None), None)

    def candidates(self, declared: Declared, given: Sequence[Argument], home: Scope) -> list[ir.Entity]:
        """Of many full specialisations, only the one for these arguments."""
        key = _exactly(given)
        if len(declared.entities) <= _FEW or key is None:
            return declared.entities
        forms = self._viewpoint.remembered(declared.forms, lambda: self._by_pattern(declared.entities, home), {})
        is_complete = all(
            len(each.template or ()) == len(given) for each in forms.get(None, ()) if each.pattern is None
        )
        return [*forms.get(None, ()), *forms.get(key, ())] if forms and is_complete else declared.entities

    def _by_pattern(self, entities: list[ir.Entity], home: Scope) -> dict[object, list[ir.Entity]]:
        forms: dict[object, list[ir.Entity]] = {}
        count = next((len(entity.template or ()) for entity in entities if entity.pattern is None), 0)
        for entity in entities:
            is_full = entity.pattern is not None and len(entity.pattern) == count and not entity.template
            forms.setdefault(_exactly(self._ask.arguments(entity.pattern, home)) if is_full else None, []).append(
                entity
            )
        return forms

    def choose(self, entities: Sequence[ir.Entity], given: Sequence[Argument], home: Scope) -> Instance:
        """Among a class or variable template and its specialisations."""
        primary = next((entity for entity in entities if entity.pattern is None), None)
        scope, arguments = home, tuple(given)
        if primary:
            scope, bound = self.bind(primary, by_position(primary.template or [], given, True), home)
            arguments = _flattened(bound) if OPEN_PACK not in given else arguments
        chosen, best = primary, -1
        for special in entities:
            if special.pattern is not None:
                fits, inner = self.match(special, special.pattern, arguments, home)
                if fits is None:
                    return Instance(None, home, arguments)
                if fits and (rank := specificity(special, special.pattern)) > best:
                    chosen, scope, best = special, inner, rank
        return Instance(chosen, scope, arguments)

    def match(
        self, entity: ir.Entity, pattern: Sequence[ir.Node], arguments: Sequence[Argument], home: Scope
    ) -> tuple[bool | None, Scope]:
        """Whether a specialisation fits, or None where that cannot be told; and the scope that it is then read in."""
        if OPEN_PACK in arguments:
            return None, home
        deduced: Bindings = {}
        fits = deduce_all(pattern, arguments, parameter_names(entity), deduced)
        if fits is False:
            return False, home
        scope = self.bind(entity, deduced, home)[0] if entity.template else home
        # A parameter that stands alone fits whatever it is, even something unknown, unless it is used twice.
        alone = [node.name if isinstance(node, ir.Name) and node.name in deduced else "" for node in pattern]
        for at, node in enumerate(pattern[: len(arguments)]):
            if isinstance(node, ir.Expansion) or (alone[at] and alone.index(alone[at]) == at):
                continue
            written = self._ask.arguments([node], scope)
            if INVALID in written or (same := are_same(written, arguments[at : at + 1])) is False:
                return False, home
            fits = fits and same
        return fits, scope


def _exactly(arguments: Sequence[Argument]) -> tuple[object, ...] | None:
    """Equal for the same numbers, integer types and plain classes. None for any other arguments."""
    parts = [
        each.const if isinstance(each, Value)
        else (each.bits, each.signed) if each.kind == "int"
        else each.name if each.kind == "record" and not each.arguments
        else None
        for each in arguments
    ]  # fmt: skip
    return None if None in parts else tuple(parts)


def _flattened(bound: Bindings) -> tuple[Argument, ...]:
    items = (
        item for argument in bound.values() for item in (argument.items if isinstance(argument, Pack) else [argument])
    )
    return tuple(item for item in items if isinstance(item, (Type, Value)))


def parameter_names(entity: ir.Entity) -> set[str]:
    return {parameter.name for parameter in entity.template or ()}


def by_position(parameters: Sequence[ir.TemplateParameter], given: Sequence[Argument], is_all: bool) -> Bindings:
    """`is_all` where no more will be deduced, so that a pack without arguments is empty."""
    known: Bindings = {}
    for at, parameter in enumerate(parameters):
        if parameter.pack:
            if OPEN_PACK not in given and (is_all or at < len(given)):
                known[parameter.name] = Pack(tuple(given[at:]))
            break
        if at >= len(given) or given[at] is OPEN_PACK:
            if not is_all or OPEN_PACK in given:
                break
        else:
            known[parameter.name or f"{parameter.node.start}"] = given[at]
    return known


def deduce(pattern: ir.Node, argument: Argument, parameters: Container[str], bindings: Bindings) -> bool | None:
    """Bind the parameters in `T`, `T *`, `T[N]` or `Tile<T, N>`. False where the argument has another shape."""
    while isinstance(pattern, ir.TypeRef):
        for bound in pattern.bounds + (None,) * pattern.pointers:
            if not isinstance(argument, Type) or argument.kind in ("unknown", "template", "external"):
                return None
            if argument.element is None or argument.kind == "vector":
                return False
            if bound and argument.length:
                deduce(bound, argument.length, parameters, bindings)
            argument = argument.element
        pattern = pattern.base
    if not isinstance(pattern, ir.Name):
        return True
    is_parameter = pattern.scope is None and pattern.name in parameters
    if pattern.arguments is None:
        if is_parameter and argument is not UNKNOWN:
            bindings.setdefault(pattern.name, argument)
        return True
    if isinstance(argument, Type) and argument.arguments and (is_parameter or argument.name == pattern.name):
        return deduce_all(pattern.arguments, argument.arguments, parameters, bindings)
    return None if is_parameter else True  # an alias, perhaps, which is compared once the others are known


def deduce_all(
    patterns: Sequence[ir.Node], arguments: Sequence[Argument], parameters: Container[str], bindings: Bindings
) -> bool | None:
    verdict: bool | None = True
    for at, pattern in enumerate(patterns):
        if isinstance(pattern, ir.Expansion):
            if isinstance(name := pattern.pattern, ir.Name) and name.name in parameters:
                bindings.setdefault(name.name, Pack(tuple(arguments[at:])))
            return verdict
        if at >= len(arguments):
            return False
        # Types keep no qualifiers here, and the primary template is the one for the type without them.
        is_qualified = isinstance(pattern, ir.TypeRef) and (pattern.reference or pattern.const)
        if is_qualified or (fits := deduce(pattern, arguments[at], parameters, bindings)) is False:
            return False
        verdict = verdict and fits
    return verdict


def specificity(entity: ir.Entity, pattern: Sequence[ir.Node]) -> int:
    """How much a pattern asks of its arguments. Of two that fit, the one that asks more is chosen."""
    free, pending, rank = parameter_names(entity), list(pattern), 0
    for node in pending:
        if isinstance(node, ir.Name) and node.name in free and node.arguments is None:
            free.remove(node.name)
            rank += 1
        elif not isinstance(node, ir.Expansion):
            rank += 2 * (node.pointers + len(node.bounds) if isinstance(node, ir.TypeRef) else 1)
            pending += [node.base] if isinstance(node, ir.TypeRef) and not node.bounds else node.children()
    return rank


def identity(argument: Argument, depth: int = 0) -> object:
    """Equal for arguments that make the same instance. A number is told by where it is written, which is evidence."""
    if isinstance(argument, Value):
        bare = argument.bare
        if argument.const is None:
            return bare
        parts = [identity(part, depth + 1) for part in bare.args] if depth < _MOST_IDENTITY_DEPTH else ()
        return (argument.const, argument.flags, bare.node, *parts)
    if argument.kind in ("int", "float", "template") and not argument.scope:
        return argument.name, argument.bits, argument.aliases, argument.template
    if argument.kind == "external" and depth < _MOST_IDENTITY_DEPTH:
        return (argument.path, *[identity(part, depth + 1) for part in argument.arguments])
    return argument.scope or argument
