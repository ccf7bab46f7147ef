"""The value of an expression as far as the compiler knows it. Of any other expression, only the type is known."""

from __future__ import annotations

from collections.abc import Sequence
from typing import final

from portlint.knowledge.intrinsics import CONSTANTS, count_bits, intrinsic_called
from portlint.knowledge.macros import WAVEFRONT_MACROS
from portlint.preprocess.arithmetic import OPERATIONS
from portlint.program import values
from portlint.program.constexpr import Local, Run
from portlint.program.flags import ARCH, DATA, RUNTIME, TEMPLATE, WARP_SIZE, WAVE
from portlint.program.model import (
    UNDEFINED,
    UNKNOWN,
    Callee,
    Field,
    Meaning,
    Overloads,
    Pack,
    Scope,
    Type,
    Value,
    Variable,
)
from portlint.program.operators import Operators
from portlint.program.overloads import Calls
from portlint.program.packs import expanded, folded
from portlint.program.program import Viewpoint
from portlint.program.questions import Questions
from portlint.program.records import Records
from portlint.program.relevance import SMALL
from portlint.program.standard import extremum_of_list, numeric_limit, trait_value
from portlint.program.types import INT, UNSIGNED_LONG, decayed, scalar
from portlint.program.values import Aggregate, Function, Number, Opaque, WaveWidth, converted, named, opaque
from portlint.syntax import ir

_WIDTH_NUMBERS = frozenset({5, 6, 16, 31, 32, 63, 64})


@final
class Constants:
    __slots__ = ("_ask", "_calls", "_operators", "_records", "_viewpoint")

    def __init__(
        self, ask: Questions, viewpoint: Viewpoint, calls: Calls, records: Records, operators: Operators
    ) -> None:
        self._ask = ask
        self._viewpoint = viewpoint
        self._calls = calls
        self._records = records
        self._operators = operators

    def of(self, node: ir.Node, scope: Scope) -> Value:
        """Of an expression, or the first value of a variable."""
        if type(node) is ir.Name:
            return self.named_by(self._ask.lookup(node, scope), node, scope)
        if type(node) is ir.Number:
            return self.literal(node, False)
        if type(node) is ir.Binary:
            return self._binary(node, scope)
        if type(node) is ir.Call:
            return self._call(node, scope)
        if type(node) is ir.Conditional:
            test = self.of(node.test, scope)
            if test.const is None:
                self._viewpoint.doubts += 1
                either = values.select(test, self.of(node.then, scope), self.of(node.otherwise, scope), node)
                self._viewpoint.doubts -= 1
                return either
            return values.chosen_by(test, self.of(node.then if test.const else node.otherwise, scope), node)
        if type(node) is ir.Cast:
            kind = self._ask.type_of(node.type, scope)
            return converted(self.as_number(self.of(node.operand, scope), kind, node), kind, node)
        if type(node) is ir.SizeOf:
            return self.size_of(node, scope)
        if type(node) is ir.Unary:
            return self._unary(node, self.of(node.operand, scope))
        if type(node) is ir.Variable:
            return self._initial(node.initial, self._ask.type_of(node.type, scope), node, scope)
        if type(node) is ir.Braces:
            return self._construct(
                self._ask.type_of(node.type, scope) if node.type else UNKNOWN, node, node.items, scope
            )
        return self._rare(node, scope)

    def _rare(self, node: ir.Node, scope: Scope) -> Value:
        if type(node) is ir.Member:
            owner = self.of(node.owner, scope)
            kind = owner.type.element or UNKNOWN if owner.type.kind == "pointer" else owner.type
            found = self._ask.member(kind, node.name)
            if found is None or type(found) is Field:
                return _part(owner, node.name, self._records.field_type(kind, node.name), node)
            return self.named_by(found, ir.Name(node.view, node.start, node.end, node.name), scope)
        if type(node) is ir.Index:
            array, index = self.of(node.array, scope), self.of(node.index, scope)
            element = _part(array, str(index.const), array.type.element or UNKNOWN, node)
            return element if element.const is None else values.chosen_by(index, element, node)
        if type(node) is ir.Assign:
            return self._assign(node, scope)
        if type(node) is ir.Initializer:
            self._initialise(node, scope)
        if type(node) is ir.Fold:
            return folded(node, scope, self.of, _operate)
        if type(node) is ir.Function:
            return Function((), node, overloads=Overloads([node], scope))
        if type(node) is ir.Opaque and (suffixed := self._operators.literal(node)):
            return self.result_of(suffixed[0], node, [suffixed[1]], None)
        return Opaque((), node, scalar(node.type_name)) if type(node) is ir.Float else opaque(node)

    def literal(self, node: ir.Number, in_function: bool) -> Value:
        """One that an `#if` on the vendor or the architecture has chosen follows the hardware."""
        value = Number((), node, scalar(node.type_name), 0, node.value)
        if node.value in _WIDTH_NUMBERS:
            arm, subjects = node.view.arm_at(node.start), self._viewpoint.program.subjects
            if node.value >= 32 and subjects.tests_architecture(arm):
                value.flags = WAVE | ARCH if subjects.chooses_a_width(arm) else WAVE
            elif subjects.tests_vendor(arm) and (node.value >= 32 or not in_function or node.view.use_at(node.start)):
                value.flags = WAVE
        return value

    def named_by(self, found: Meaning | None, name: ir.Name, scope: Scope) -> Value:
        if isinstance(found, Variable):
            return found.value if found.value is not UNDEFINED else opaque(name, (), found.type)
        if isinstance(found, Value):
            return found
        if isinstance(found, Overloads):
            return Function((), name, overloads=found, given=self._ask.arguments(name.arguments, scope))
        if isinstance(found, Field):
            this = scope.local("this")
            return _part(this.value if isinstance(this, Local) else UNDEFINED, name.name, found.type, name)
        return self.builtin(name, scope) or opaque(name) if found is None else Opaque((), name, UNKNOWN, TEMPLATE)

    def builtin(self, name: ir.Name, scope: Scope) -> Value | None:
        """A constant that the project does not declare."""
        word = name.name
        if word in WAVEFRONT_MACROS or (word == "warpSize" and name.scope is None):
            return self.wave_width(name, WARP_SIZE if word == "warpSize" else 0, word)
        if word in CONSTANTS:
            return values.number(CONSTANTS[word][0], name, scalar(CONSTANTS[word][1]))
        if name.scope is None and name.arguments is None:
            return None
        if word == "value" and name.scope:
            owner = self._ask.type_of(name.scope, scope)
            known = trait_value(owner.name, owner.arguments, name)
        else:
            known = trait_value(word.removesuffix("_v"), self._ask.arguments(name.arguments, scope), name)
        return known or Opaque((), name, UNKNOWN, DATA | TEMPLATE)

    def wave_width(self, node: ir.Node, flags: int = 0, name: str = "") -> Value:
        return WaveWidth((), node, INT, WAVE | flags, self._viewpoint.wave, None, name)

    def size_of(self, node: ir.SizeOf, scope: Scope) -> Value:
        operand = node.operand
        if node.what == "pack":
            pack = self._ask.lookup(operand, scope) if isinstance(operand, ir.Name) else None
            count = len(pack.items) if isinstance(pack, Pack) else None
            return Opaque((), node, UNSIGNED_LONG, TEMPLATE, count)
        kind = self._ask.type_of(operand, scope) if isinstance(operand, ir.TypeRef) else None
        if isinstance(operand, ir.Name):
            kind = self._ask.names_a_type(operand, scope)
        layout = self._records.layout(kind or self.of(operand, scope).type)
        measured = layout.measure()
        if node.what == "alignment":
            return Opaque((), node, UNSIGNED_LONG, TEMPLATE, measured.alignment if measured else None)
        return values.SizeOf(
            (), node, UNSIGNED_LONG, 0 if measured else TEMPLATE, measured.size if measured else None, None, layout
        )

    def _binary(self, node: ir.Binary, scope: Scope) -> Value:
        left = self.of(node.left, scope)
        is_decided = (
            node.operator in ("&&", "||") and left.const is not None and bool(left.const) == (node.operator == "||")
        )
        right = left if is_decided else self.of(node.right, scope)
        if left.type.kind == "record" or right.type.kind == "record":
            if callee := self._operators.overloaded(node.operator, [left.type, right.type]):
                return self.result_of(callee, node, [right] if callee.takes_this else [left, right], left)
            left, right = self.as_number(left, INT, node), self.as_number(right, INT, node)
        return _operate(node.operator, left, right, node)

    def as_number(self, value: Value, wanted: Type, node: ir.Node) -> Value:
        """An object where a number is wanted, if its class has a conversion."""
        found = self._operators.conversion(value.type, wanted) if wanted.kind in ("int", "bool") else None
        return converted(self.result_of(found[0], node, [], value), found[1], node) if found else value

    def result_of(self, callee: Callee | None, node: ir.Node, given: list[Value], owner: Value | None) -> Value:
        unknown: Value = Opaque(tuple(given), node, UNKNOWN, opaque(node, given).flags | TEMPLATE)
        return self._viewpoint.nested(lambda: self._result(callee, node, given, owner, unknown), unknown)

    def _unary(self, node: ir.Unary, operand: Value) -> Value:
        if node.operator in ("!", "-", "~"):
            return values.unary(node.operator, operand, node)
        if node.operator == "*" and operand.type.kind != "record":
            return opaque(node, (), operand.type.element or UNKNOWN)
        is_address = node.operator == "&" and type(operand) is not Function
        return opaque(node, (), operand.type.pointer()) if is_address else operand

    def _assign(self, node: ir.Assign, scope: Scope) -> Value:
        target, old, value = node.target, self.of(node.target, scope), self.of(node.value, scope)
        value = converted(_operate(node.operator, old, value, node) if node.operator else value, old.type, node)
        whole = target
        while isinstance(whole, (ir.Member, ir.Index)):
            whole = whole.owner if isinstance(whole, ir.Member) else whole.array
        found = self._ask.lookup(whole, scope) if isinstance(whole, ir.Name) else None
        local = scope.local("this") if isinstance(found, Field) else found
        if isinstance(local, Local):
            if local is found and target is whole:
                local.value = value
            elif isinstance(target, ir.Name) or (
                isinstance(target, ir.Member) and target.owner is whole and local is found
            ):
                local.set_field(target.name, value, node)
            else:
                local.value = opaque(node, (), local.type)
        return old if node.postfix else value

    def _initialise(self, node: ir.Initializer, scope: Scope) -> None:
        this, found = scope.local("this"), self._ask.lookup(node.name, scope)
        if not isinstance(this, Local):
            return
        field = self._records.field(this.type, node.name.name)
        kind = field.type if field else found if isinstance(found, Type) else UNKNOWN
        value = self._construct(kind, node, node.arguments.items, scope)
        parts = {node.name.name: value} if field else value.fields if type(value) is Aggregate else {}
        for name, part in parts.items():
            this.set_field(name, part, node)

    def _initial(self, initial: ir.Node | None, kind: Type, node: ir.Node, scope: Scope) -> Value:
        if initial is None:
            return self._construct(kind, node, [], scope) if kind.kind == "record" else UNDEFINED
        if isinstance(initial, ir.Braces) and not initial.type:
            return self._construct(kind, initial, initial.items, scope)
        value = self.of(initial, scope)
        return values.dim3([value], node, kind) if kind.name == "dim3" and value.type.kind == "int" else value

    def _operands(self, nodes: Sequence[ir.Node], scope: Scope) -> list[Value]:
        return [self.of(node, inner) for node, inner in expanded(nodes, scope)]

    def _construct(self, kind: Type, node: ir.Node, items: Sequence[ir.Node], scope: Scope) -> Value:
        if kind.kind == "array":
            element = kind.element or UNKNOWN
            parts = (converted(self._initial(item, element, item, scope), element, item) for item in items)
            return values.aggregate(opaque(node), {str(at): part for at, part in enumerate(parts)}, node, kind)
        given = self._operands(items, scope)
        if len(given) == 1 and (kind.kind not in ("record", "external") or given[0].type.name == kind.name):
            return converted(given[0], kind, node)
        if kind.name == "dim3":
            return values.dim3(given, node, kind)
        if kind.kind == "record":
            return self._viewpoint.nested(lambda: self._object(kind, node, given), opaque(node, given, kind))
        return values.number(0, node, kind) if not given and kind.kind in ("int", "bool") else opaque(node, given, kind)

    def _object(self, kind: Type, node: ir.Node, given: list[Value]) -> Value:
        this, fields = Local("this", kind, node, "local", opaque(node, (), kind)), self._records.fields(kind)
        for field in fields:
            if field.node.initial:
                value = self._initial(field.node.initial, field.type, field.node, field.scope)
                this.set_field(field.node.name, converted(value, field.type, field.node), field.node)
        constructors = self._ask.member(kind, kind.name)
        if not isinstance(constructors, Overloads):
            designators = node.designators if isinstance(node, ir.Braces) else {}
            for at, (field, value) in enumerate(zip(fields, given, strict=False)):
                name = designators.get(at, field.node.name)
                this.set_field(name, converted(value, self._records.field_type(kind, name), node), node)
            return this.value
        callee = self._calls.choose(constructors, [], [value.type for value in given])
        is_known = callee and not callee.rivals and (not given or callee.function.lower_body)
        if not (callee and is_known and Run(self._ask, self._viewpoint).call(callee, given, this)):
            return opaque(node, given, kind)
        return this.value

    def _call(self, node: ir.Call, scope: Scope) -> Value:
        target, owner = node.callee, None
        if isinstance(target, ir.Name):
            found = self._ask.lookup(target, scope)
            if found is None and (built_in := self._intrinsic(target, node, scope)):
                return built_in
            is_function = found is None and not (target.name == "dim3" or target.arguments or scalar(target.name).bits)
            if not is_function and (kind := self._ask.names_a_type(target, scope)):
                return self._construct(kind, node, node.arguments, scope)
            this = scope.local("this")
            function, owner = self.named_by(found, target, scope).bare, this.value if isinstance(this, Local) else None
        else:
            function = self.of(target, scope).bare
            owner = (
                self.of(target.owner, scope) if isinstance(target, ir.Member) and type(function) is Function else None
            )
        given, callee = self._operands(node.arguments, scope), None
        if type(function) is Function:
            callee = self._calls.choose(function.overloads, function.given, [value.type for value in given])
        return self.result_of(callee, node, given, owner)

    def _result(
        self, callee: Callee | None, node: ir.Node, given: list[Value], owner: Value | None, unknown: Value
    ) -> Value:
        if callee is None:
            return unknown
        function, kind = callee.function, self._calls.result_type(callee)
        may_be_constant = "constexpr" in function.specifiers or function.is_lambda or function.bulk < SMALL
        # What `auto` stands for is worth finding out, unless the operands' own types are not known.
        is_wanted = not any(map(_is_open, given)) if kind is UNKNOWN else not values.flags_of(given) & DATA
        if function.lower_body and may_be_constant and is_wanted:
            this = Local("this", owner.type, node, "local", owner) if owner and callee.takes_this else None
            result = Run(self._ask, self._viewpoint).call(callee, given, this)
            if result and result is not UNDEFINED:
                return named(converted(result, kind, node), node, f"{function.name}()")
        unknown.type = kind
        return unknown

    def _intrinsic(self, name: ir.Name, node: ir.Call, scope: Scope) -> Value | None:
        if not (intrinsic := intrinsic_called(name.name, name.scope.name if name.scope else "")):
            return None
        given, kind = self._operands(node.arguments, scope), intrinsic.kind
        if kind == "wave_size":
            return self.wave_width(node, RUNTIME)
        if kind == "extremum" and len(given) == 2:
            return values.binary(intrinsic.operation, given[0], given[1], node)
        if kind == "extremum" and len(given) == 1:
            return extremum_of_list(intrinsic.operation, given[0], node) or opaque(node, given)
        if kind == "extremum" and name.scope:
            return numeric_limit(self._ask.type_of(name.scope, scope), name.name, node) or opaque(node, given)
        if kind == "bit_count" and given and given[0].const is not None:
            return Opaque(tuple(given), node, INT, given[0].flags, count_bits(intrinsic, given[0].const))
        if kind == "ballot":
            return opaque(node, given, UNSIGNED_LONG if self._viewpoint.amd else scalar("unsigned int"))
        return given[0] if kind == "identity" and given else opaque(node, given)


def _is_open(value: Value) -> bool:
    return value.const is None and value.type.kind in ("unknown", "template") and type(value.bare) is not Function


def _part(whole: Value, name: str, kind: Type, node: ir.Node) -> Value:
    bare = whole.bare
    known = bare.fields.get(name) if type(bare) is Aggregate else None
    return known or Opaque((), node, kind, whole.flags & TEMPLATE | DATA)


def _operate(operator: str, left: Value, right: Value, node: ir.Node) -> Value:
    if operator in "+-" and left.type.kind in ("pointer", "array"):
        return opaque(node, (left, right), decayed(left.type))
    if operator in OPERATIONS:
        return values.binary(operator, left, right, node)
    return right if operator == "," else opaque(node, (left, right))
