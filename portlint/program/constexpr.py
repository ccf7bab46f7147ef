"""Runs a function whose result a constant expression needs. It changes nothing but its own locals."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, final

from portlint.program.flags import WAVE
from portlint.program.model import UNDEFINED, Callee, Declared, Pack, Scope, Value, Variable
from portlint.program.program import Viewpoint
from portlint.program.questions import Questions
from portlint.program.values import TRUE, Aggregate, aggregate, binary, chosen_by, converted, named, select
from portlint.syntax import ir

_Ending = Literal["next", "break", "continue", "return", "unknown"]


@final
@dataclass(eq=False, slots=True, repr=False)
class Local(Variable):
    """The only kind of variable that a constant expression may assign to."""

    def set_field(self, name: str, value: Value, node: ir.Node) -> None:
        old = self.value.bare
        base, fields = (old.args[0], old.fields) if type(old) is Aggregate else (old, {})
        self.value = aggregate(base, {**fields, name: named(value, node, name)}, node, self.type)


@final
class Run:
    __slots__ = ("_ask", "_choosers", "_early", "_result", "_viewpoint")

    def __init__(self, ask: Questions, viewpoint: Viewpoint) -> None:
        self._ask = ask
        self._viewpoint = viewpoint
        self._result: Value = UNDEFINED
        self._early: list[tuple[Value, Value]] = []  # the returns under tests that are not known
        self._choosers: list[Value] = []  # the tests of the wave width that led here

    def call(self, callee: Callee, operands: Sequence[Value], this: Local | None) -> Value | None:
        """None where it cannot be told what it does."""
        viewpoint, function = self._viewpoint, callee.function
        running, doubts = viewpoint.running, viewpoint.doubts
        if running.get(function, doubts) < doubts:
            return None  # behind a test that is not known, as in `b ? gcd(b, a % b) : a`, it would call itself for ever
        is_outermost = function not in running
        running[function] = doubts
        result = self._run(callee, operands, this)
        viewpoint.doubts = doubts
        if is_outermost:
            del running[function]
        return result

    def _run(self, callee: Callee, operands: Sequence[Value], this: Local | None) -> Value | None:
        function, scope = callee.function, callee.scope.child()
        if this:
            scope.names["this"] = this
        for at, parameter in enumerate(function.parameters):
            if "pack" in parameter.specifiers:
                scope.names[parameter.name] = Pack(tuple(operands[at:]))
            elif at < len(operands):
                self._declare(parameter, operands[at], scope)
            elif default := callee.default(at):
                self._declare(parameter, self._ask.constant(default, scope), scope)
        if self._sequence(self._viewpoint.body(function), scope) == "unknown":
            return None
        result = self._result
        for test, early in reversed(self._early):
            result = select(test, early, result, test.node)
        for test in self._choosers:
            result = chosen_by(test, result, function)
        return result

    def _declare(self, node: ir.Variable, value: Value, scope: Scope) -> None:
        value = named(converted(value, self._ask.type_of(node.type, scope), node), node, node.name)
        scope.names[node.name] = Local(node.name, value.type, node, "local", value)

    def _sequence(self, statements: Sequence[ir.Node], scope: Scope) -> _Ending:
        for statement in statements:
            if (ending := self._statement(statement, scope)) != "next":
                return ending
        return "next"

    def _statement(self, node: ir.Node, scope: Scope) -> _Ending:
        if not self._viewpoint.step():
            return "unknown"
        if isinstance(node, ir.Block):
            return self._sequence(node.statements, scope.child() if node.scoped else scope)
        if isinstance(node, ir.If):
            return self._branch(node, scope)
        if isinstance(node, ir.Loop):
            return self._loop(node, scope)
        if isinstance(node, ir.Switch):
            return self._switch(node, scope)
        if isinstance(node, ir.Jump):
            self._result = self._ask.constant(node.value, scope) if node.value else self._result
            return "unknown" if node.kind == "goto" or node.kind == "throw" else node.kind
        if isinstance(node, ir.Variable):
            self._declare(node, self._ask.constant(node, scope), scope)
        elif isinstance(node, ir.Entity):
            scope.names[node.name] = Declared([node], scope)
        elif not isinstance(node, (ir.StaticAssert, ir.Using)):
            self._ask.constant(node, scope)
        return "unknown" if isinstance(node, (ir.RangeLoop, ir.Unpack, ir.Asm)) else "next"

    def _branch(self, node: ir.If, scope: Scope) -> _Ending:
        test = self._ask.constant(node.test, scope)
        if test.const is None:
            then = node.then.statements if isinstance(node.then, ir.Block) else [node.then]
            if len(then) != 1 or not isinstance(jump := then[0], ir.Jump) or jump.kind != "return" or not jump.value:
                return "unknown"
            self._viewpoint.doubts += 1
            self._early.append((test, self._ask.constant(jump.value, scope)))
        elif test.flags & WAVE:
            self._choosers.append(test)
        taken = node.then if test.const else node.otherwise
        return self._statement(taken, scope) if taken else "next"

    def _loop(self, node: ir.Loop, scope: Scope) -> _Ending:
        is_tested = node.tests_first
        while True:
            test = self._ask.constant(node.test, scope) if node.test and is_tested else TRUE
            if not test.const:
                return "unknown" if test.const is None else "next"
            ending, is_tested = self._statement(node.body, scope), True
            if ending not in ("next", "continue"):
                return "next" if ending == "break" else ending
            if node.step:
                self._ask.constant(node.step, scope)

    def _switch(self, node: ir.Switch, scope: Scope) -> _Ending:
        subject, start = self._ask.constant(node.subject, scope), len(node.cases)
        for at, case in enumerate(node.cases):
            test = binary("==", subject, self._ask.constant(case.label, scope), None) if case.label else None
            if test and test.const is None:
                return "unknown"
            start = at if test is None or test.const else start
            if test and test.const:
                self._choosers += [test] if test.flags & WAVE else []
                break
        ending = self._sequence([each for case in node.cases[start:] for each in case.statements], scope.child())
        return "next" if ending == "break" else ending
