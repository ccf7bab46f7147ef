"""Lowers tree-sitter's expressions, names and types."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from tree_sitter import Node as Syntax

from portlint.preprocess.lexer import NAMED_OPERATORS, integer
from portlint.preprocess.view import View
from portlint.syntax import ir
from portlint.syntax.dialect import Dialect

_CASTS = frozenset({"static_cast", "reinterpret_cast", "const_cast", "dynamic_cast"})
_MOST_QUALIFIERS = 32  # a name with more stays unknown, since each is looked up through all before it
_NAMED_ASSIGNMENTS = {"and_eq": "&", "or_eq": "|", "xor_eq": "^"}
_COMMON_NUMBERS = {str(number): number for number in range(257)}
PLAIN_NAMES = frozenset(
    {"identifier", "type_identifier", "namespace_identifier", "field_identifier", "primitive_type", "this"}
    | {"operator_name", "destructor_name", "placeholder_type_specifier"}
)


Handler = Callable[[Any, Syntax], ir.Node]


class ExpressionLowering:
    def __init__(self, view: View, dialect: Dialect, handlers: Mapping[int, Handler | None]) -> None:
        """`handlers` has each kind of node by its number, with None for a plain name."""
        self.view = view
        self.text = view.text
        self.dialect = dialect
        self.assigned: list[str] = []  # the variables changed so far, for the loops round them
        self._handlers = handlers

    def lower(self, node: Syntax) -> ir.Node:
        if handler := self._handlers[node.kind_id]:
            return handler(self, node)
        start, end = node.byte_range
        return ir.Name(self.view, start, end, self.text[start:end])

    def field(self, node: Syntax, name: str) -> ir.Node:
        child = node.child_by_field_name(name)
        return self.lower(child) if child else ir.Opaque(self.view, node.start_byte, node.end_byte, [])

    def optional(self, node: Syntax, name: str) -> ir.Node | None:
        child = node.child_by_field_name(name)
        return self.lower(child) if child else None

    def items(self, node: Syntax | None) -> list[ir.Node]:
        return list(map(self.lower, node.named_children)) if node else []

    def spelling(self, node: Syntax | None) -> str:
        return self.text[node.start_byte : node.end_byte] if node else ""

    def opaque(self, node: Syntax) -> ir.Node:
        return ir.Opaque(self.view, node.start_byte, node.end_byte, self.items(node))

    def leaf(self, node: Syntax) -> ir.Node:
        return ir.Opaque(self.view, node.start_byte, node.end_byte, [])

    def _sized_type(self, node: Syntax) -> ir.Node:
        words = self.spelling(node).split()
        size = next((word for word in ("char", "short", "double", "__int128", "long") if word in words), "int")
        return ir.Name(self.view, *node.byte_range, f"unsigned {size}" if "unsigned" in words else size)

    def _template_name(self, node: Syntax) -> ir.Node:
        arguments = self.items(node.child_by_field_name("arguments"))
        return ir.Name(self.view, *node.byte_range, self.spelling(node.child_by_field_name("name")), None, arguments)

    def _qualified_name(self, node: Syntax) -> ir.Node:
        start, end = node.byte_range
        if self.text.count("::", start, end) > _MOST_QUALIFIERS and _is_overqualified(node):
            return self.leaf(node)
        scope, name = self.optional(node, "scope"), self.field(node, "name")
        if not isinstance(name, ir.Name):
            return name
        if isinstance(scope, ir.Name):
            first = name
            while first.scope:
                first = first.scope
            first.scope = scope
        name.start = start
        return name

    def _inner(self, node: Syntax) -> ir.Node:
        children = node.named_children
        return self.lower(children[0]) if len(children) == 1 else self.opaque(node)

    def _number(self, node: Syntax) -> ir.Node:
        start, end = node.byte_range
        text = self.text[start:end]
        if text in _COMMON_NUMBERS:
            return ir.Number(self.view, start, end, _COMMON_NUMBERS[text], "int")
        sign, digits = (text[0], text[1:]) if text[:1] in "+-" else ("", text)
        value = integer(digits) if digits else None
        if value is None:
            return ir.Opaque(self.view, start, end, [])
        number = ir.Number(self.view, start + len(sign), end, value, _literal_type(digits, value))
        return ir.Unary(self.view, start, end, sign, number) if sign else number

    def _boolean(self, node: Syntax) -> ir.Node:
        return ir.Number(self.view, *node.byte_range, int(node.type == "true"), "bool")

    def _binary(self, node: Syntax) -> ir.Node:
        children = node.children
        if len(children) != 3:
            return self.opaque(node)
        left, operator, right = children
        spelling = self.text[operator.start_byte : operator.end_byte]
        start, end = node.byte_range
        return ir.Binary(
            self.view, start, end, NAMED_OPERATORS.get(spelling, spelling), self.lower(left), self.lower(right)
        )

    def _unary(self, node: Syntax) -> ir.Node:
        spelling, operand = self.spelling(node.child(0)), self.field(node, "argument")
        if spelling == "&" and isinstance(operand, ir.Name):
            self.note_assigned(operand)
        return ir.Unary(self.view, *node.byte_range, NAMED_OPERATORS.get(spelling, spelling), operand)

    def note_assigned(self, target: ir.Node) -> None:
        while isinstance(target, (ir.Member, ir.Index)):
            target = target.owner if isinstance(target, ir.Member) else target.array
        if isinstance(target, ir.Name):
            self.assigned.append(target.name)

    def _assignment(self, node: Syntax) -> ir.Node:
        children = node.children
        if len(children) != 3:
            return self.opaque(node)
        left, operator, right = children
        target, (start, end) = self.lower(left), node.byte_range
        self.note_assigned(target)
        spelling = self.text[operator.start_byte : operator.end_byte]
        spelling = _NAMED_ASSIGNMENTS.get(spelling, spelling[:-1])
        return ir.Assign(self.view, start, end, spelling, target, self.lower(right))

    def _update(self, node: Syntax) -> ir.Node:
        target, (start, end) = self.field(node, "argument"), node.byte_range
        self.note_assigned(target)
        postfix = not self.text.startswith(("++", "--"), start)
        operator = "-" if self.text[end - 1 if postfix else start] == "-" else "+"
        return ir.Assign(self.view, start, end, operator, target, ir.Number(self.view, start, end, 1, "int"), postfix)

    def _conditional(self, node: Syntax) -> ir.Node:
        parts = (self.field(node, name) for name in ("condition", "consequence", "alternative"))
        return ir.Conditional(self.view, node.start_byte, node.end_byte, *parts)

    def _call(self, node: Syntax) -> ir.Node:
        start, end = node.byte_range
        children = node.children
        callee, arguments = self.lower(children[0]), list(map(self.lower, children[-1].named_children))
        if isinstance(callee, ir.Name):
            if callee.name in _CASTS and callee.arguments and arguments:
                return ir.Cast(self.view, start, end, callee.arguments[0], arguments[0])
            if assembly := self.dialect.assembly.get(start):
                for constraint, operand in zip(assembly.constraints, arguments, strict=False):
                    if constraint.startswith(("=", "+")):
                        self.note_assigned(operand)
                return ir.Asm(self.view, start, end, *assembly, arguments)
        elif isinstance(callee, ir.Call) and self.text[callee.end - 1] == ">":
            return ir.Launch(self.view, start, end, callee.callee, callee.arguments, arguments)
        return ir.Call(self.view, start, end, callee, arguments)

    def _member(self, node: Syntax) -> ir.Node:
        children, (start, end) = node.children, node.byte_range
        owner, member = self.lower(children[0]), self.lower(children[-1])
        if type(member) is not ir.Name:
            return ir.Opaque(self.view, start, end, [owner])
        arrow = "->" in self.text[owner.end : member.start]
        return ir.Member(self.view, start, end, owner, member.name, arrow, member.arguments)

    def _subscript(self, node: Syntax) -> ir.Node:
        children, (start, end) = node.children, node.byte_range
        return ir.Index(self.view, start, end, self.lower(children[0]), self._inner(children[-1]))

    def _cast(self, node: Syntax) -> ir.Node:
        return ir.Cast(self.view, *node.byte_range, self.field(node, "type"), self.field(node, "value"))

    def _sizeof(self, node: Syntax) -> ir.Node:
        operand = self.optional(node, "type") or self.field(node, "value")
        is_count = "..." in self.text[node.start_byte : operand.start]
        return self.leaf(node) if is_count else ir.SizeOf(self.view, *node.byte_range, operand)

    def braces(self, node: Syntax) -> ir.Braces:
        braces = ir.Braces(self.view, *node.byte_range, None, [])
        for child in node.named_children:
            if child.type == "initializer_pair":
                braces.designators[len(braces.items)] = self.spelling(child.child(0)).strip(". ")
            braces.items.append(self.field(child, "value") if child.type == "initializer_pair" else self.lower(child))
        return braces

    def _typed_braces(self, node: Syntax) -> ir.Node:
        braces = self.field(node, "value")
        if isinstance(braces, ir.Braces):
            braces.type, braces.start = self.field(node, "type"), node.start_byte
        return braces


def _is_overqualified(name: Syntax | None) -> bool:
    for _ in range(_MOST_QUALIFIERS):
        name = name.child_by_field_name("name") if name else None
    return name is not None


def _literal_type(digits: str, value: int) -> str:
    suffix = digits[len(digits.rstrip("uUlLzZ")) :].lower()
    unsigned, may_be_unsigned = "u" in suffix, "u" in suffix or digits[0] == "0"
    if suffix in ("", "u") and value < 1 << 32 and (may_be_unsigned or value < 1 << 31):
        return "unsigned int" if unsigned or value >= 1 << 31 else "int"
    return "unsigned long" if unsigned or value >= 1 << 63 else "long"


_L = ExpressionLowering
EXPRESSION_HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(("template_function", "template_type", "template_method"), _L._template_name),
    **dict.fromkeys(("parenthesized_expression", "subscript_argument_list", "dependent_name"), _L._inner),
    **dict.fromkeys(
        ("dependent_type", "parameter_pack_expansion", "expression_statement", "init_statement"), _L._inner
    ),
    "else_clause": _L._inner,
    **dict.fromkeys(("string_literal", "concatenated_string", "raw_string_literal", "null"), _L.leaf),
    **dict.fromkeys(("user_defined_literal", "alignof_expression", "requires_expression"), _L.leaf),
    "sized_type_specifier": _L._sized_type,
    "qualified_identifier": _L._qualified_name,
    "number_literal": _L._number,
    "char_literal": _L._number,
    "true": _L._boolean,
    "false": _L._boolean,
    "binary_expression": _L._binary,
    "comma_expression": _L._binary,
    "unary_expression": _L._unary,
    "pointer_expression": _L._unary,
    "assignment_expression": _L._assignment,
    "update_expression": _L._update,
    "conditional_expression": _L._conditional,
    "call_expression": _L._call,
    "field_expression": _L._member,
    "subscript_expression": _L._subscript,
    "cast_expression": _L._cast,
    "sizeof_expression": _L._sizeof,
    "initializer_list": _L.braces,
    "argument_list": _L.braces,
    "compound_literal_expression": _L._typed_braces,
}
