"""From a view to the things that it declares."""

import re
from typing import NamedTuple

from portlint import limits
from portlint.errors import LimitExceeded
from portlint.preprocess.view import View
from portlint.syntax import ir
from portlint.syntax.declarations import flattened, lowering_of
from portlint.syntax.dialect import Dialect
from portlint.syntax.repair import parse_with_repair

_ALL_BUT_BRACKETS = bytes(byte for byte in range(128) if byte not in b"[](){}")
_DEVICE_MARK = re.compile(r"__(?:global|device)__")
_CLOSER = {"(": ")", "[": "]", "{": "}"}


class Parsed(NamedTuple):
    nodes: list[ir.Node]
    unread: list[int]  # offsets of the statements that could not be parsed
    device_lambdas: list[ir.Function]  # grows as bodies are lowered


def parse_view(view: View) -> Parsed:
    brackets = view.text.encode("ascii", "ignore").translate(None, _ALL_BUT_BRACKETS)
    if len(brackets.translate(None, b")]}")) > limits.NESTING and _depth(brackets) > limits.NESTING:
        raise LimitExceeded(f"brackets go deeper than the nesting limit of {limits.NESTING}")
    dialect = Dialect(view)
    # A generator may put the closing braces after a piece of a kernel, but a lost brace swallows the kernels below.
    left_open = brackets.count(b"{") - brackets.count(b"}")
    swallowed = _DEVICE_MARK.search(view.text, view.text.find("{")) if left_open > 0 else None
    # The outline takes a macro call, or the last words of a file, for a declaration without its semicolon.
    ending = b"}" * left_open + b";" if view.declaration.whole is view.declaration else b"{}"
    root, unread = parse_with_repair(dialect.cpp + ending)
    unread += [swallowed.start()] if swallowed else []
    lowering = lowering_of(view, dialect)
    lowering.in_function |= view.declaration.is_fragment
    nodes = flattened([lowering.lower(root)])
    return Parsed(
        [_as_function(view, nodes)] if view.declaration.is_fragment else nodes, unread, lowering.device_lambdas
    )


def _as_function(view: View, statements: list[ir.Node]) -> ir.Function:
    """Statements that another file includes in the body of a function."""
    specifiers = frozenset[str]() if "<<<" in view.text else frozenset({"device"})
    body = ir.Block(view, 0, len(view.text), statements)
    return ir.Function(view, 0, 1, "", [], None, specifiers, None, None, (body.start, body.end), lambda: body)


def _depth(brackets: bytes) -> int:
    """A stray closing bracket closes nothing, so it cannot hide open ones of another kind."""
    awaited = dict.fromkeys(_CLOSER.values(), 0)
    deepest = 0
    for bracket in brackets.decode():
        if closer := _CLOSER.get(bracket):
            awaited[closer] += 1
            deepest = max(deepest, sum(awaited.values()))
        elif awaited[bracket]:
            awaited[bracket] -= 1
    return deepest
