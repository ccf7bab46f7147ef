"""The value of a string expression, as far as the file shows it."""

import ast
import re
from collections import Counter
from collections.abc import Mapping

from portlint import limits
from portlint.errors import LimitExceeded
from portlint.sources.lines import Lines
from portlint.sources.python import templates
from portlint.sources.python.excerpt import Excerpt
from portlint.sources.python.literals import read_literals

_TEMPLATE_METHODS = {
    "format": templates.BRACES,
    "substitute": templates.DOLLAR,
    "safe_substitute": templates.DOLLAR,
    "render": templates.JINJA,
}
_KEEPING_METHODS = frozenset({"strip", "lstrip", "rstrip", "encode", "decode"})
_KEEPING_FUNCTIONS = frozenset({"dedent", "cleandoc", "str", "Template"})


def called_name(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", "") or getattr(call.func, "id", ""))


class Strings:
    """Follows literals, `+`, templates, `join`, and names that the file binds just once."""

    def __init__(self, source: str, tree: ast.AST) -> None:
        self._source = source
        self._source_lines = source.split("\n")
        self._lines = Lines(source)
        self._bindings = _single_bindings(tree)
        self._values: dict[ast.expr, Excerpt | None] = {}
        self.used_as_parts: set[ast.expr] = set()

    def value(self, node: ast.expr) -> Excerpt | None:
        if node not in self._values:
            self._values[node] = None  # ends a cycle of names
            self._values[node] = value = self._evaluate(node)
            if value and len(value.text) > (most := limits.PYTHON_STRING_LENGTH):
                raise LimitExceeded(f"line {node.lineno}: a string is past the limit of {most:,} characters")
        return self._values[node]

    def _part(self, node: ast.expr) -> Excerpt | None:
        self.used_as_parts.add(node := self._bound(node))
        return self.value(node)

    def _bound(self, node: ast.expr) -> ast.expr:
        return self._bindings.get(node.id, node) if isinstance(node, ast.Name) else node

    def _evaluate(self, node: ast.expr) -> Excerpt | None:
        match node:
            case ast.Constant(value=str() | bytes()) | ast.JoinedStr():
                return read_literals(self._source, *self._range(node), self._field)
            case ast.BinOp(op=ast.Add()):
                return self._joined([node.left, node.right], Excerpt())
            case ast.BinOp(op=ast.Mod()):
                return self._filled(node.left, templates.PERCENT, self._arguments_of_percent(node.right))
            case ast.Call():
                return self._call(node)
        return None

    def _call(self, call: ast.Call) -> Excerpt | None:
        name = called_name(call)
        if name in _KEEPING_FUNCTIONS and call.args:
            return self._part(call.args[0])
        if not isinstance(call.func, ast.Attribute):
            return None
        if name in _TEMPLATE_METHODS:
            return self._filled(call.func.value, _TEMPLATE_METHODS[name], _arguments(call))
        if name == "join" and call.args and isinstance(items := self._bound(call.args[0]), ast.List | ast.Tuple):
            return self._joined(items.elts, self.value(call.func.value) or Excerpt())
        return self._part(call.func.value) if name in _KEEPING_METHODS else None

    def sources(self, node: ast.expr) -> Excerpt | None:
        """A string, or a list of strings that a compiler gets as the lines of one file."""
        items = self._bound(node)
        if isinstance(items, ast.List | ast.Tuple):
            return self._joined(items.elts, Excerpt.standing_for("\n", *self._range(items)))
        return self._part(node)

    def _joined(self, nodes: list[ast.expr], separator: Excerpt) -> Excerpt | None:
        if not any(self.value(self._bound(node)) for node in nodes):
            return None
        parts = (self._inserted(node, *self._range(node)) for node in nodes)
        return Excerpt.joined([piece for part in parts for piece in (separator, part)][1:])

    def _filled(self, node: ast.expr, style: re.Pattern[str], arguments: Mapping[str, ast.expr]) -> Excerpt | None:
        def argument(key: str, start: int, end: int) -> Excerpt:
            if key in arguments:
                return self._inserted(arguments[key], start, end)
            return templates.unknown_value(key, start, end)

        template = self._part(node)
        return template and templates.filled(template, style, argument)

    def _field(self, expression: str, start: int, end: int) -> Excerpt:
        name = re.sub(r"(![rsa])?(:.*)?$", "", expression).strip()
        return self._inserted(ast.Name(name), start, end)

    def _inserted(self, node: ast.expr, start: int, end: int) -> Excerpt:
        bound = self._bound(node)
        if isinstance(bound, ast.Constant) and type(bound.value) is int:
            return Excerpt.standing_for(str(bound.value), start, end)
        return self._part(node) or templates.unknown_value(ast.unparse(node), start, end)

    def _arguments_of_percent(self, node: ast.expr) -> dict[str, ast.expr]:
        match self._bound(node):
            case ast.Dict(keys=keys, values=values):
                pairs = zip(keys, values, strict=True)
                return {str(key.value): value for key, value in pairs if isinstance(key, ast.Constant)}
            case ast.Tuple(elts=items):
                return {str(number): item for number, item in enumerate(items)}
            case ast.Call(func=ast.Name(id="dict")) as call:
                return _arguments(call)
        return {"0": node}

    def _range(self, node: ast.expr) -> tuple[int, int]:
        end = self._offset(node.end_lineno or node.lineno, node.end_col_offset or 0)
        return self._offset(node.lineno, node.col_offset), end

    def _offset(self, line: int, utf8_bytes: int) -> int:
        return self._lines.offset(line, len(self._source_lines[line - 1].encode()[:utf8_bytes].decode()) + 1)


def _arguments(call: ast.Call) -> dict[str, ast.expr]:
    named = {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
    return {str(number): argument for number, argument in enumerate(call.args)} | named


def _single_bindings(tree: ast.AST) -> dict[str, ast.expr]:
    """A name that is bound twice anywhere, or is a parameter somewhere, has no one value."""
    values, times_bound = {}, Counter[str]()
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                times_bound[name] += 1
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                values[name] = value
            case ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value):
                values[name] = value
    return {name: value for name, value in values.items() if times_bound[name] == 1}
