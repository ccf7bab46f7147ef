"""Lowers tree-sitter's declarations."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from tree_sitter import Node as Syntax

from portlint.preprocess.view import View
from portlint.syntax import ir
from portlint.syntax.dialect import Dialect, closing_bracket
from portlint.syntax.expressions import EXPRESSION_HANDLERS, PLAIN_NAMES, Handler
from portlint.syntax.repair import node_kinds, parse_piece
from portlint.syntax.statements import STATEMENT_HANDLERS, StatementLowering

_FUNCTION_WORD = re.compile(r"\b(?:__(global|device|host)__|(constexpr|static|noreturn)|(\w*DEVICE\w*))\b")
_SPECIFIERS = {"__shared__": "shared", "extern": "extern", "static": "static", "constexpr": "constexpr"}
_ALIGNED = re.compile(r"\b(?:alignas|__align__|aligned|__aligned__)\s*\(")
_VECTOR = re.compile(r"\b(ext_vector_type|vector_size|__vector_size__)\s*\(")
_NO_SPECIFIERS: frozenset[str] = frozenset()
_PACK = frozenset({"pack"})


@dataclass(slots=True)
class _Declarator:
    name: ir.Node | None = None
    pointers: int = 0
    reference: bool = False
    const_pointer: bool = False
    bounds: tuple[ir.Node | None, ...] = ()
    function: Syntax | None = None
    initial: ir.Node | None = None
    bindings: list[str] | None = None


class Lowering(StatementLowering):
    def __init__(self, view: View, dialect: Dialect) -> None:
        super().__init__(view, dialect, _HANDLERS_BY_NUMBER)
        self.in_function = view.text.startswith("{")
        self.device_lambdas: list[ir.Function] = []

    def _read_declarator(self, node: Syntax | None) -> _Declarator:
        found = _Declarator()
        while node is not None:
            if (kind := _DECLARATORS.get(node.kind_id)) is None:
                found.name = self.lower(node)
                break
            if kind == "init":
                found.initial = self.optional(node, "value")
            elif kind == "pointer":
                found.pointers += 1
                found.const_pointer = self.spelling(node).lstrip("* ").startswith("const")
            elif kind == "array":
                found.bounds = (self.optional(node, "size"), *found.bounds)
            elif kind == "function":
                found.function = node
            elif kind == "structured_binding":
                found.bindings = [self.spelling(child) for child in node.named_children]
                break
            else:  # it only wraps the next one, if there is one
                found.reference |= kind == "reference"
                if kind == "parenthesized" and "*" in self.spelling(node):
                    found.function, found.bounds = None, ()
                node = node.named_child(0) if node.named_child_count else None
                continue
            node = node.child_by_field_name("declarator")
        return found

    def _typed(self, base: ir.Node, words: frozenset[str], declarator: _Declarator) -> ir.TypeRef:
        pointers = declarator.pointers
        const = "constexpr" in words or (declarator.const_pointer if pointers else "const" in words)
        return ir.TypeRef(
            self.view, base.start, base.end, base, pointers, declarator.reference, const, "volatile" in words,
            declarator.bounds,
        )  # fmt: skip

    def _base(self, node: Syntax, first: Syntax | None) -> tuple[ir.Node, frozenset[str]]:
        """A declaration's type, and the other words before its first declarator."""
        start, end = node.byte_range
        kind, stop = node.child_by_field_name("type"), first.start_byte if first else end
        if kind is None:
            return ir.Opaque(self.view, start, end, []), _words(self.text[start:stop], "")
        return self.lower(kind), _words(self.text[start : kind.start_byte], self.text[kind.end_byte : stop])

    def _conversion(self, node: Syntax) -> ir.Node:
        return ir.Name(self.view, *node.byte_range, "operator")

    def _type_descriptor(self, node: Syntax) -> ir.Node:
        if node.child_count == 1:
            return self.field(node, "type")
        first = node.child_by_field_name("declarator")
        (base, words), declarator = self._base(node, first), self._read_declarator(first)
        if declarator.function:  # `f<size()>` reads as a function type
            return ir.Call(self.view, *node.byte_range, base, self._parameters_as_arguments(declarator.function))
        return self._typed(base, words, declarator)

    def _decltype(self, node: Syntax) -> ir.Node:
        return ir.Unary(self.view, *node.byte_range, "decltype", self.lower(node.named_children[0]))

    def _attribute(self, pattern: re.Pattern[str], start: int, end: int) -> ir.Node | None:
        """The first argument of an attribute, wherever the grammar put it."""
        match = pattern.search(self.text, start, end)
        call = self.snippet(match.start(), closing_bracket(self.text, match.start())) if match else None
        return call.arguments[0] if call and call.arguments else None

    def snippet(self, start: int, end: int) -> ir.Call | None:
        """Parse `word(...)`, which the main parse does not see, as a call."""
        word, _, arguments = self.text[start:end].partition("(")
        statement = parse_piece(f"{'f' * len(word)}({arguments};", start)
        # What reads as a declaration would ask for its own attributes, and so for this snippet again.
        call = self.lower(statement) if statement and statement.type == "expression_statement" else None
        return call if isinstance(call, ir.Call) else None

    def _declaration(self, node: Syntax) -> ir.Node:
        declarators = node.children_by_field_name("declarator")
        base, words = self._base(node, declarators[0] if declarators else None)
        declared: list[ir.Node] = [base] if isinstance(base, ir.Entity) else []
        for syntax in declarators:
            declarator = self._read_declarator(syntax)
            if declarator.initial is None and len(declarators) == 1:
                declarator.initial = self.optional(node, "default_value") or self.optional(node, "value")
            declared.append(self._declared(node, base, words, declarator))
        if not declarators and isinstance(base, ir.Record) and not base.name:
            declared = [ir.Variable(self.view, base.start, base.end, "", self._typed(base, words, _Declarator()))]
        return declared[0] if len(declared) == 1 else ir.Block(self.view, *node.byte_range, declared, False)

    def _declared(self, node: Syntax, base: ir.Node, words: frozenset[str], declarator: _Declarator) -> ir.Node:
        name, place = declarator.name, (self.view, node.start_byte, node.end_byte)
        if declarator.bindings is not None:
            return ir.Unpack(*place, declarator.bindings, declarator.initial or ir.Opaque(*place, []))
        if declarator.function and not self.in_function:
            return self._function(node, self._typed(base, words, declarator), declarator)
        if not isinstance(name, ir.Name):
            return ir.Opaque(*place, [])
        if declarator.function:  # `dim3 block(WIDTH);` reads as a prototype
            declarator.initial = ir.Braces(*place, None, self._parameters_as_arguments(declarator.function))
        specifiers = _specifiers(words)
        variable = ir.Variable(
            self.view,
            name.start,
            name.end,
            name.name,
            self._typed(base, words, declarator),
            declarator.initial,
            specifiers,
        )
        if "shared" in specifiers or (not self.in_function and node.type == "field_declaration"):
            if not isinstance(base, ir.Record):
                variable.alignment = self._attribute(_ALIGNED, node.start_byte, node.end_byte)
            if node.named_children[-1].type == "bitfield_clause":
                variable.specifiers |= {"bitfield"}
        return variable

    def _parameters_as_arguments(self, function: Syntax) -> list[ir.Node]:
        listed = function.child_by_field_name("parameters")
        call = self.snippet(listed.start_byte - 1, listed.end_byte) if listed else None
        return call.arguments if call else []

    def _parameter(self, node: Syntax) -> ir.Variable:
        first, form = node.child_by_field_name("declarator"), node.type
        (base, words), declarator = self._base(node, first), self._read_declarator(first)
        name = declarator.name if type(declarator.name) is ir.Name else ir.Name(self.view, *node.byte_range, "")
        default = self.optional(node, "default_value") if form == "optional_parameter_declaration" else None
        specifiers = _PACK if form == "variadic_parameter_declaration" else _NO_SPECIFIERS
        kind = self._typed(base, words, declarator)
        return ir.Variable(self.view, name.start, name.end, name.name, kind, default, specifiers)

    def _function(self, node: Syntax, returns: ir.TypeRef | None, declarator: _Declarator) -> ir.Function:
        name = declarator.name if isinstance(declarator.name, ir.Name) else ir.Name(self.view, *node.byte_range, "")
        body = node.child_by_field_name("body")
        parameters: list[ir.Variable] = []
        for child in declarator.function.named_children if declarator.function else ():
            if child.type == "parameter_list":
                parameters = [self._parameter(p) for p in child.named_children if self.spelling(p) != "void"]
            elif child.type == "trailing_return_type":
                returns = ir.TypeRef(self.view, *child.byte_range, self.lower(child.named_children[0]))
        # CUDA's keywords are blank in the parsed text, so they may lie before the node's start.
        head_start = max(self.text.rfind(mark, 0, node.start_byte) for mark in ";{}") + 1
        head_start = node.start_byte if node.type == "lambda_expression" else head_start
        head_end = body.start_byte if body else node.end_byte
        words = _FUNCTION_WORD.findall(self.text, head_start, name.start if name.name else head_end)
        specifiers = frozenset(space or other or "device" for space, other, _ in words)
        specifiers |= {"host"} if any("HOST" in macro for _, _, macro in words) else set()
        bounds = next((self.snippet(*at) for at in self.dialect.launch_bounds if head_start <= at[0] < head_end), None)
        bodies = self.view.declaration.left_out
        left_out = bodies.get(self.view.source_range(*body.byte_range)[1]) if bodies and body else None
        lower_body = (lambda: self._body(node, body)) if body else None
        return ir.Function(
            self.view, name.start, name.end, "".join(name.name.split()), parameters, returns, specifiers, name.scope,
            name.arguments, bounds, (head_start, node.end_byte), lower_body, left_out,
        )  # fmt: skip

    def _body(self, function: Syntax, body: Syntax) -> ir.Block:
        outer, self.in_function = self.in_function, True
        block = self.block(body)
        for child in function.named_children:
            if child.type == "field_initializer_list":
                block.statements[:0] = map(self._field_initializer, child.named_children)
        self.in_function = outer
        return block

    def _field_initializer(self, node: Syntax) -> ir.Node:
        place, parts = (self.view, node.start_byte, node.end_byte), self.items(node)
        if len(parts) != 2 or not isinstance(parts[0], ir.Name):
            return ir.Opaque(*place, [])
        member = ir.Member(self.view, parts[0].start, parts[0].end, ir.Name(*place, "this"), parts[0].name, True)
        return ir.Assign(*place, "", member, parts[1])

    def _function_definition(self, node: Syntax) -> ir.Node:
        if self.in_function and not node.child_by_field_name("type"):  # `SOME_LOOP(i, n) { ... }`
            test, body = ir.Opaque(self.view, *node.byte_range, []), self.field(node, "body")
            return ir.Loop(self.view, node.start_byte, body.start, test, body, None, True, frozenset())
        first = node.child_by_field_name("declarator")
        (base, words), declarator = self._base(node, first), self._read_declarator(first)
        returns = self._typed(base, words, declarator) if node.child_by_field_name("type") else None
        return self._function(node, returns, declarator)

    def _friend(self, node: Syntax) -> ir.Node:
        """One that is defined in the class counts as a static member."""
        inner = node.named_children[-1] if node.named_child_count else node
        function = self.lower(inner) if inner.type == "function_definition" else self.leaf(node)
        if isinstance(function, ir.Function):
            function.specifiers |= {"static"}
        return function

    def _lambda(self, node: Syntax) -> ir.Node:
        function = self._function(node, None, _Declarator(function=node.child_by_field_name("declarator")))
        function.end = function.start + 1
        function.specifiers |= {"lambda"}
        if "device" in function.specifiers:
            self.device_lambdas.append(function)
        function.template = self._template_parameters(node.child_by_field_name("template_parameters")) or None
        return function

    def _template_parameters(self, listed: Syntax | None) -> list[ir.TemplateParameter]:
        parameters = []
        for node in listed.named_children if listed else ():
            pack = node.type.startswith("variadic")
            if "type_parameter" in node.type or node.type.startswith("template_template"):
                name = re.findall(r"\w+", self.spelling(node).partition("=")[0])[-1:]
                place = ir.Node(self.view, *node.byte_range)
                parameters.append(
                    ir.TemplateParameter("".join(name), None, self.optional(node, "default_type"), pack, place)
                )
            else:
                value = self._parameter(node)
                parameters.append(ir.TemplateParameter(value.name, value.type, value.initial, pack, value))
        return parameters

    def _template(self, node: Syntax) -> ir.Node:
        inner = self.lower(node.named_children[-1])
        if isinstance(inner, ir.Entity):
            parameters = self._template_parameters(node.child_by_field_name("parameters"))
            inner.template = [*parameters, *(inner.template or ())]
        return inner

    def _instantiation(self, node: Syntax) -> ir.Node:
        name = self._read_declarator(node.child_by_field_name("declarator")).name
        return ir.Instantiation(self.view, *node.byte_range, name) if isinstance(name, ir.Name) else self.leaf(node)

    def _record(self, node: Syntax) -> ir.Node:
        name, body = self.optional(node, "name"), node.child_by_field_name("body")
        if body is None:
            return name or self.leaf(node)
        name = name if isinstance(name, ir.Name) else ir.Name(self.view, node.start_byte, body.start_byte, "")
        outer, self.in_function = self.in_function, False
        members = flattened(self.items(body))
        self.in_function = outer
        clauses = (child for child in node.named_children if child.type == "base_class_clause")
        bases = [base for clause in clauses for base in self.items(clause) if isinstance(base, ir.Name)]
        after = self.text.find(";", body.end_byte)
        alignment = self._attribute(_ALIGNED, node.start_byte, body.start_byte) or self._attribute(
            _ALIGNED, body.end_byte, after
        )
        packed = "packed" in self.text[node.start_byte : name.start] + self.text[body.end_byte : node.end_byte]
        union = node.type == "union_specifier"
        return ir.Record(
            self.view, name.start, name.end, name.name, members, bases, union, name.arguments, alignment, packed
        )

    def _enum(self, node: Syntax) -> ir.Node:
        body, enumerators = node.child_by_field_name("body"), list[ir.Enumerator]()
        if body is None:
            return self.field(node, "name")
        base, offset = None, 0
        for child in body.named_children:
            if value := self.optional(child, "value"):
                base, offset = value, 0
            if name := child.child_by_field_name("name"):
                enumerators.append(ir.Enumerator(self.view, *name.byte_range, self.spelling(name), base, offset))
            offset += 1
        name_text = self.spelling(node.child_by_field_name("name"))
        return ir.Enum(self.view, node.start_byte, body.start_byte, name_text, enumerators, self._enum_base(node, body))

    def _enum_base(self, node: Syntax, body: Syntax) -> ir.Node | None:
        if (start := self.dialect.enum_bases.get(body.start_byte)) is None:
            return self.optional(node, "base")
        declaration = parse_piece(f"{self.text[start : body.start_byte]} x;", start)
        return self.optional(declaration, "type") if declaration else None

    def _typedef(self, node: Syntax) -> ir.Node:
        base, words = self._base(node, node.child_by_field_name("declarator"))
        declared: list[ir.Node] = [base] if isinstance(base, ir.Record | ir.Enum) else []
        vector = _VECTOR.search(self.text, *node.byte_range) if not declared else None
        for syntax in node.children_by_field_name("declarator"):
            declarator = self._read_declarator(syntax)
            if isinstance(name := declarator.name, ir.Name):
                target = self.leaf(node) if vector else self._typed(base, words, declarator)
                declared.append(ir.Alias(self.view, name.start, name.end, name.name, target))
        return ir.Block(self.view, *node.byte_range, declared, False)

    def _alias(self, node: Syntax) -> ir.Node:
        name = node.child_by_field_name("name") or node
        if node.type == "namespace_alias_definition":
            last, target = node.named_children[-1], None
            for part in re.findall(r"\w+", self.spelling(last)):
                target = ir.Name(self.view, last.start_byte, last.end_byte, part, target)
            return ir.Alias(self.view, *name.byte_range, self.spelling(name), target or self.leaf(node))
        is_vector = _VECTOR.search(self.text, *node.byte_range)
        return ir.Alias(
            self.view, *name.byte_range, self.spelling(name), self.leaf(node) if is_vector else self.field(node, "type")
        )

    def _using(self, node: Syntax) -> ir.Node:
        name = self.lower(node.named_children[-1])
        is_namespace = "namespace" in self.spelling(node).split()
        return ir.Using(self.view, *node.byte_range, name, is_namespace) if isinstance(name, ir.Name) else name


@lru_cache(maxsize=1024)
def _words(before: str, after: str) -> frozenset[str]:
    return frozenset(f"{before} {after}".split())


@lru_cache(maxsize=256)
def _specifiers(words: frozenset[str]) -> frozenset[str]:
    return frozenset(_SPECIFIERS[word] for word in words if word in _SPECIFIERS)


def flattened(nodes: list[ir.Node]) -> list[ir.Node]:
    """The nodes, with each group that one declaration gave in its members' place."""
    return [
        inner
        for node in nodes
        for inner in (flattened(node.statements) if isinstance(node, ir.Block) and not node.scoped else [node])
    ]


_HANDLERS: dict[str, Handler | None] = {
    **dict.fromkeys(PLAIN_NAMES),
    **EXPRESSION_HANDLERS,
    **STATEMENT_HANDLERS,
    **dict.fromkeys(("declaration", "field_declaration"), Lowering._declaration),
    **dict.fromkeys(("struct_specifier", "class_specifier", "union_specifier"), Lowering._record),
    **dict.fromkeys(("alias_declaration", "namespace_alias_definition"), Lowering._alias),
    **dict.fromkeys(("access_specifier", "concept_definition"), Lowering.leaf),
    "function_definition": Lowering._function_definition,
    "friend_declaration": Lowering._friend,
    "lambda_expression": Lowering._lambda,
    "template_declaration": Lowering._template,
    "template_instantiation": Lowering._instantiation,
    "enum_specifier": Lowering._enum,
    "type_definition": Lowering._typedef,
    "using_declaration": Lowering._using,
    "decltype": Lowering._decltype,
    "type_descriptor": Lowering._type_descriptor,
    "operator_cast": Lowering._conversion,
}
# A node's kind is read sooner as a number than as a name.
_HANDLERS_BY_NUMBER = {number: _HANDLERS.get(kind, Lowering.opaque) for number, kind in node_kinds()}
_DECLARATORS = {
    number: kind.removeprefix("abstract_").removesuffix("_declarator")
    for number, kind in node_kinds()
    if kind.endswith("_declarator")
}
