"""Which function a call means, and with which template arguments."""

from __future__ import annotations

from collections.abc import Sequence
from typing import final

from portlint.preprocess.source import SourceFile
from portlint.program.model import UNKNOWN, Argument, Bindings, Callee, Overloads, Pack, Scope, Type, Value
from portlint.program.program import Viewpoint
from portlint.program.questions import Questions
from portlint.program.templates import Templates, by_position, deduce, identity, parameter_names, specificity
from portlint.program.types import INVALID, builtin_type, decayed, is_same, promoted
from portlint.syntax import ir

# How well an argument fits its parameter.
_EXACT, _UNSURE, _PROMOTED, _CONVERTED, _UNFIT = 3, 2, 1, 0, -8
_NUMBERS = ("int", "bool", "float")
_FEW = 16  # overloads, which are simply tried in turn
_OPEN = ("unknown", "template")


@final
class Calls:
    __slots__ = ("_ask", "_templates", "_viewpoint")

    def __init__(self, ask: Questions, viewpoint: Viewpoint, templates: Templates) -> None:
        self._ask = ask
        self._viewpoint = viewpoint
        self._templates = templates

    def overloads(self, entities: Sequence[ir.Entity], scope: Scope | None) -> Overloads:
        """With the definitions that stand outside their class."""
        functions = [entity for entity in entities if isinstance(entity, ir.Function)]
        if scope and scope.record and not all(function.lower_body for function in functions):
            name = functions[0].name
            outside = [each for each in self._viewpoint.entities(name) if isinstance(each, ir.Function)]
            outside = outside or (self.beside(scope.record, name) if name.startswith("operator") else [])
            functions += [
                function for function in outside if function.scope and function.scope.name == scope.record.name
            ]
        return Overloads(functions, scope)

    def beside(self, record: ir.Record, operator: str) -> list[ir.Function]:
        """Outside a class, the definitions of an operator that name it: in its file, or in the one that is checked."""
        return self.operators(operator, record.name, [record.view.source])

    def operators(self, name: str, word: str, sources: list[SourceFile]) -> list[ir.Function]:
        """Operators have no name to be indexed by, so they are looked for in a few files, by a word of their head."""
        viewpoint, program = self._viewpoint, self._viewpoint.program
        found: list[ir.Function] = []
        for source in dict.fromkeys([*sources, program.source, program.unit.top]):
            for declaration in program.on_host.operators_in(source).get(word, ()):
                if name not in "".join(declaration.head.split()):
                    continue
                if not (presence := program.unit.presence(declaration)) & viewpoint.bit:
                    viewpoint.agree &= ~presence
                    continue
                view, same = program.unit.view(declaration, viewpoint.bit)
                viewpoint.agree &= same
                found += [
                    each for each in program.parsed(view).nodes if type(each) is ir.Function and each.name == name
                ]
        return found

    def choose(self, overloads: Overloads, given: Sequence[Argument], types: Sequence[Type] | None) -> Callee | None:
        """`given` are the template arguments. `types` are those of the operands, or None where it is not called."""
        if len(overloads.functions) == 1:
            (function,) = overloads.functions
            return (
                self._instance(overloads, function, given, types or ())
                if _takes(function, None, given, types)
                else None
            )
        key = (*map(identity, given), None if types is None else tuple(map(identity, types)))
        answers = overloads.choices.setdefault(key, [])
        return self._viewpoint.remembered(answers, lambda: self._best(overloads, given, types), None)

    def _best(self, overloads: Overloads, given: Sequence[Argument], types: Sequence[Type] | None) -> Callee | None:
        likely = _likely(overloads, given, types) if len(overloads.functions) > _FEW else []
        return self._best_of(overloads, likely, given, types) or self._best_of(
            overloads, overloads.functions, given, types
        )

    def _best_of(
        self,
        overloads: Overloads,
        functions: list[ir.Function],
        given: Sequence[Argument],
        types: Sequence[Type] | None,
    ) -> Callee | None:
        prototypes = {len(f.parameters): f for f in reversed(functions) if not f.lower_body}
        viable = [f for f in functions if _takes(f, prototypes.get(len(f.parameters)), given, types)]
        viable = [function for function in viable if function.lower_body] or viable
        viable = [function for function in viable if _runs_in_pass(function, self._viewpoint.device)] or viable
        verdicts = {function: self._fits_pattern(overloads, function, given) for function in viable}
        special = [f for f in viable if verdicts[f] and f.pattern is not None and len(f.pattern) == len(given)]
        viable = special or [function for function in viable if verdicts[function] is not False]
        callees = [self._instance(overloads, function, given, types or ()) for function in viable]
        if len(callees) > 1:
            callees = [callee for callee in callees if self._is_well_formed(callee)] or callees
            ranks = [self._rank(callee, verdicts[callee.function], types or ()) for callee in callees]
            best = max(ranks)
            callees = [callee for callee, rank in zip(callees, ranks, strict=True) if rank == best]
        if not callees:
            return None
        chosen = callees[0]
        chosen.prototype = prototypes.get(len(chosen.function.parameters))
        chosen.rivals = tuple([rival.function for rival in callees[1:]])
        return chosen

    def _home(self, overloads: Overloads, function: ir.Function) -> Scope:
        return overloads.scope or self._viewpoint.program.namespace(function.view.declaration.namespace)

    def _fits_pattern(self, overloads: Overloads, function: ir.Function, given: Sequence[Argument]) -> bool | None:
        """Of an explicit specialisation, and of a method that is defined for some instances of its class."""
        home, fits = self._home(overloads, function), None
        if function.scope and function.scope.arguments and home.owner:
            fits = self._templates.match(function, function.scope.arguments, home.owner.arguments, home)[0]
        if fits is False or function.pattern is None:
            return fits is not False
        return self._templates.match(function, function.pattern[: len(given)], given, home)[0]

    def _instance(
        self, overloads: Overloads, function: ir.Function, given: Sequence[Argument], types: Sequence[Type]
    ) -> Callee:
        home = self._home(overloads, function)
        owner = None if function.is_lambda else home.owner
        if not function.template:
            return Callee(function, home, {}, owner)
        names = parameter_names(function)
        known: Bindings = {}
        if function.scope and owner:
            deduce(function.scope, owner, names, known)
        if function.pattern is None:
            known |= by_position([each for each in function.template if each.name not in known], given, False)
        for at, parameter in enumerate(function.parameters[: len(types) + 1]) if not names <= known.keys() else ():
            if "pack" in parameter.specifiers and isinstance(base := parameter.type.base, ir.Name):
                if base.name in names and types:
                    known.setdefault(base.name, Pack(tuple(types[at:])))
            elif at < len(types):
                deduce(parameter.type, types[at] if parameter.type.reference else decayed(types[at]), names, known)
        scope, bound = self._templates.bind(function, known, home)
        return Callee(function, scope, bound, owner)

    def _is_well_formed(self, callee: Callee) -> bool:
        """No `enable_if` rules it out."""
        function = callee.function
        if not function.template:
            return True
        written = (function.returns, *(each.type for each in function.template), *(p.type for p in function.parameters))
        tests = (kind for kind in written if kind and "enable_if" in kind.view.text[kind.start : kind.end])
        return INVALID not in callee.bound.values() and all(
            self._ask.type_of(kind.base, callee.scope) is not INVALID for kind in tests
        )

    def _rank(self, callee: Callee, fits_pattern: bool | None, types: Sequence[Type]) -> tuple[int, bool, int]:
        function, names = callee.function, parameter_names(callee.function)
        pairs = list(zip(function.parameters, types, strict=False))
        fit = sum(self._fit(parameter.type, kind, names, callee.scope) for parameter, kind in pairs)
        fit += _UNSURE * (len(types) - len(pairs))
        if not types or any(kind.kind in _OPEN for kind in types):
            return fit, bool(fits_pattern), function.pattern is None
        return fit, bool(fits_pattern), specificity(function, [parameter.type for parameter, _ in pairs])

    def _fit(self, wanted: ir.TypeRef, given: Type, parameters: set[str], scope: Scope) -> int:
        for _ in range(wanted.pointers + len(wanted.bounds)):
            if given.element is None:
                return _UNSURE if given.kind in (*_OPEN, "external") else _UNFIT
            given = given.element
        base = wanted.base
        if given.kind in _OPEN:
            return _UNSURE
        if isinstance(base, ir.Name) and base.scope is None and (base.name in parameters or base.name == "auto"):
            return _EXACT
        kind = self._ask.type_of(base, scope)
        if (same := is_same(kind, given)) is not False:
            return _EXACT if same or (kind.name == given.name != "") else _UNSURE
        if wanted.pointers or wanted.bounds:
            return _CONVERTED if kind.kind in ("void", "record") else _UNFIT
        if kind.kind in _NUMBERS and given.kind in _NUMBERS:
            return _PROMOTED if is_same(kind, promoted(given)) or kind.kind == given.kind == "float" else _CONVERTED
        return _CONVERTED - 1 if "record" in (kind.kind, given.kind) and kind.name != given.name else _UNFIT

    def result_type(self, callee: Callee) -> Type:
        """Unknown for `auto`."""
        if (returns := callee.function.returns) is None:
            return UNKNOWN
        if isinstance(returns.base, ir.Name) and builtin_type(returns.base.name):
            return self._ask.type_of(returns, callee.scope)
        return self._viewpoint.nested(lambda: self._ask.type_of(returns, callee.scope), UNKNOWN)


def _likely(overloads: Overloads, given: Sequence[Argument], types: Sequence[Type] | None) -> list[ir.Function]:
    """Those that spell out the call's numbers or its first operand's class, if any does, with the templates."""
    index = overloads.by_head
    for function in overloads.functions if not index else ():
        index.setdefault(_head_of(function), []).append(function)
    numbers = tuple(each.const if isinstance(each, Value) else None for each in given)
    exact = index.get(numbers) or (index.get(types[0].name) if types and types[0].kind == "record" else None)
    return [*index.get(None, ()), *exact] if exact else []


def _head_of(function: ir.Function) -> object:
    numbers = tuple(each.value for each in function.pattern or () if isinstance(each, ir.Number))
    if function.pattern and len(numbers) == len(function.pattern):
        return numbers
    base = function.parameters[0].type.base if function.parameters and not function.template else None
    return base.name if isinstance(base, ir.Name) else None


def _takes(
    function: ir.Function, prototype: ir.Function | None, given: Sequence[Argument], types: Sequence[Type] | None
) -> bool:
    template = function.template or []
    if function.pattern is None and len(given) > len(template) and not any(each.pack for each in template):
        return False
    if types is None:
        return True
    fixed = required = 0
    for declared, own in zip((prototype or function).parameters, function.parameters, strict=True):
        if "pack" not in declared.specifiers:
            fixed += 1
            required += declared.initial is None and own.initial is None
    return required <= len(types) and (fixed < len(function.parameters) or len(types) <= fixed)


def _runs_in_pass(function: ir.Function, on_device: bool) -> bool:
    if function.is_kernel:
        return not on_device
    return "device" in function.specifiers if on_device else function.specifiers & {"device", "host"} != {"device"}
