"""The arguments that a file gives a function template."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from portlint.preprocess.source import SourceFile
from portlint.program.model import Argument, Bindings, Type
from portlint.program.resolver import Resolver
from portlint.program.templates import by_position
from portlint.server.hover.scopes import Walk
from portlint.syntax import ir

MOST_INSTANCES = 24
_MOST_CALLERS = 3  # templates that pass their own parameters on


class Instance(NamedTuple):
    name: str
    arguments: Bindings


def instances(resolver: Resolver, function: ir.Function, source: SourceFile, depth: int = 0) -> Iterator[Instance]:
    return islice(_distinct(resolver, function, source, depth), MOST_INSTANCES)


def _distinct(resolver: Resolver, function: ir.Function, source: SourceFile, depth: int) -> Iterator[Instance]:
    seen: set[str] = set()
    for user in _users(resolver, function, source):
        callers: Iterator[Instance] = iter(())
        if isinstance(user, ir.Function) and user.template and depth < _MOST_CALLERS:
            callers = instances(resolver, user, source, depth + 1)
        first = next(callers, None)
        for given in chain([first and first.arguments], (caller.arguments for caller in callers)):
            for node, scope in Walk(resolver, given).through([user]):
                if isinstance(node, ir.Name) and node.name == function.name and node.arguments is not None:
                    arguments = resolver.arguments(node.arguments, scope)
                    if (name := f"{function.name}<{', '.join(map(_spelt, arguments))}>") not in seen:
                        seen.add(name)
                        yield Instance(name, by_position(function.template or [], arguments, False))


def _users(resolver: Resolver, function: ir.Function, source: SourceFile) -> Iterator[ir.Node]:
    """In the file and in the one at the top of its unit."""
    viewpoint, unit = resolver.viewpoint, resolver.viewpoint.program.unit
    for file in dict.fromkeys((source, unit.top)):
        for declaration in unit.library.outline(file).declarations:
            may_name_it = function.name in declaration.words or not unit.macro_names.isdisjoint(declaration.words)
            if not may_name_it or declaration is function.view.declaration:
                continue
            if not (presence := unit.presence(declaration)) & viewpoint.bit:
                viewpoint.agree &= ~presence
                continue
            view, same = unit.view(declaration, viewpoint.bit)
            viewpoint.agree &= same
            if function.name in view.words:
                yield from viewpoint.program.parsed(view).nodes


def _spelt(argument: Argument) -> str:
    if isinstance(argument, Type):
        return (argument.aliases[-1].name if argument.aliases else argument.name) or "?"
    if argument.const is None:
        return "?"
    return str(bool(argument.const)).lower() if argument.type.kind == "bool" else str(argument.const)
