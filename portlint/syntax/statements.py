"""Lowers tree-sitter's statements."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import cached_property
from typing import Any

from tree_sitter import Node as Syntax

from portlint.syntax import ir
from portlint.syntax.expressions import ExpressionLowering, Handler

_GOTO = re.compile(r"\bgoto\s+(\w+)\s*;")
_DECLARE_NOTHING = frozenset({ir.Assign, ir.Call, ir.If, ir.Jump, ir.Launch, ir.Asm, ir.Cast, ir.Opaque})


class StatementLowering(ExpressionLowering):
    def block(self, node: Syntax) -> ir.Block:
        statements, (start, end) = self._sequence(node.named_children), node.byte_range
        return ir.Block(self.view, start, end, statements, True, not _DECLARE_NOTHING.issuperset(map(type, statements)))

    def _sequence(self, children: list[Syntax]) -> list[ir.Node]:
        if not self._jumps:
            return list(map(self.lower, children))
        statements: list[ir.Node] = []
        for at, child in enumerate(children):
            while child.type == "labeled_statement":
                label, inner = self.spelling(child.child(0)), child.named_children[-1]
                statements.append(ir.Labelled(self.view, child.start_byte, child.start_byte + len(label), label))
                jump = self._last_jump(label, children[-1].end_byte)
                if jump >= inner.start_byte:
                    after = bisect_left(children, jump + 1, at + 1, key=lambda later: later.start_byte)
                    loop = self._goto_loop(statements[-1], label, [inner, *children[at + 1 : after]])
                    return [*statements, loop, *self._sequence(children[after:])]
                child = inner
            statements.append(self.lower(child))
        return statements

    @cached_property
    def _jumps(self) -> dict[str, list[int]]:
        jumps: dict[str, list[int]] = {}
        for jump in _GOTO.finditer(self.text) if "goto" in self.text else ():
            jumps.setdefault(jump[1], []).append(jump.start())
        return jumps

    def _last_jump(self, label: str, before: int) -> int:
        """The offset of a `goto`, or -1."""
        jumps = self._jumps.get(label, ())
        count = bisect_left(jumps, before)
        return jumps[count - 1] if count else -1

    def _goto_loop(self, head: ir.Node, label: str, children: list[Syntax]) -> ir.Loop:
        """`again: A; goto again;` is `for (;;) { A; goto again; break; again: }`."""
        mark, place = len(self.assigned), (self.view, head.start, head.end)
        body = [*self._sequence(children), ir.Jump(*place, "break"), ir.Labelled(*place, label)]
        return ir.Loop(*place, None, ir.Block(*place, body, False), None, True, frozenset(self.assigned[mark:]))

    def _clause(self, node: Syntax) -> tuple[list[ir.Node], ir.Node]:
        """What a condition declares, and the test."""
        clause = node.child_by_field_name("condition")
        if clause is None or clause.type != "condition_clause":
            return [], self.field(node, "condition")
        before = self.optional(clause, "initializer")
        declared, test = [before] if before else [], self.field(clause, "value")
        if isinstance(test, ir.Variable):
            return [*declared, test], ir.Name(self.view, test.start, test.end, test.name)
        return declared, test

    def _scoped(self, declared: list[ir.Node], statement: ir.Node) -> ir.Node:
        return ir.Block(self.view, statement.start, statement.end, [*declared, statement]) if declared else statement

    def _if(self, node: Syntax) -> ir.Node:
        declared, test = self._clause(node)
        constexpr = self.text[node.start_byte + 2 : test.start].lstrip().startswith("constexpr")
        arms = self.field(node, "consequence"), self.optional(node, "alternative")
        return self._scoped(declared, ir.If(self.view, *node.byte_range, test, *arms, constexpr))

    def _loop(self, node: Syntax) -> ir.Node:
        initial = self.optional(node, "initializer")
        mark = len(self.assigned)
        declared, test = self._clause(node) if node.child_by_field_name("condition") else ([], None)
        step, body = self.optional(node, "update"), self.field(node, "body")
        tests_first = node.type != "do_statement"
        head_end = body.start if tests_first else node.start_byte + len("do")
        head_end = node.start_byte + len(self.text[node.start_byte : head_end].rstrip())
        loop = ir.Loop(
            self.view, node.start_byte, head_end, test, body, step, tests_first, frozenset(self.assigned[mark:])
        )
        return self._scoped([initial, *declared] if initial else declared, loop)

    def _range_loop(self, node: Syntax) -> ir.Node:
        mark, items, body = len(self.assigned), self.field(node, "right"), self.field(node, "body")
        place = (self.view, items.start, items.end)
        names = self.spelling(node.child_by_field_name("declarator")).strip("&*[] ").replace(",", " ").split()
        body = ir.Block(self.view, body.start, body.end, [ir.Unpack(*place, names, items), body])
        return ir.Loop(*place, ir.Opaque(*place, []), body, None, True, frozenset(self.assigned[mark:]))

    def _switch(self, node: Syntax) -> ir.Node:
        (declared, subject), cases = self._clause(node), list[ir.Case]()
        body = node.child_by_field_name("body")
        for child in body.named_children if body else ():
            if child.type == "case_statement":
                label = self.optional(child, "value")
                cases.append(ir.Case(label, self._sequence(child.named_children[bool(label) :])))
            else:
                (cases[-1].statements if cases else declared).append(self.lower(child))
        return self._scoped(declared, ir.Switch(self.view, *node.byte_range, subject, cases))

    def _jump(self, node: Syntax) -> ir.Node:
        kind: Any = node.type.removesuffix("_statement")
        operand = node.named_child(0) if node.named_child_count else None
        start, end = node.start_byte, node.end_byte - 1
        if kind == "goto":
            return ir.Jump(self.view, start, end, kind, None, self.spelling(operand))
        return ir.Jump(self.view, start, end, kind, self.lower(operand) if operand else None)

    def _static_assert(self, node: Syntax) -> ir.Node:
        return ir.StaticAssert(self.view, *node.byte_range, self.field(node, "condition"))

    def _try(self, node: Syntax) -> ir.Node:
        return self.field(node, "body")

    def _after_prefix(self, node: Syntax) -> ir.Node:
        """Past an attribute, or a label that is not part of a sequence with jumps."""
        return self.lower(node.named_children[-1])

    def _unscoped(self, node: Syntax) -> ir.Node:
        return ir.Block(self.view, *node.byte_range, self.items(node), False)


_S = StatementLowering
STATEMENT_HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(("for_statement", "while_statement", "do_statement"), _S._loop),
    **{f"{kind}_statement": _S._jump for kind in ("break", "continue", "return", "goto", "throw")},
    **dict.fromkeys(("ERROR", "translation_unit", "declaration_list"), _S._unscoped),
    "compound_statement": _S.block,
    "if_statement": _S._if,
    "for_range_loop": _S._range_loop,
    "switch_statement": _S._switch,
    "static_assert_declaration": _S._static_assert,
    "try_statement": _S._try,
    **dict.fromkeys(("attributed_statement", "labeled_statement"), _S._after_prefix),
    "linkage_specification": _S._try,
    "namespace_definition": _S._try,
}
