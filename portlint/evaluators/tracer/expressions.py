"""Evaluates expressions other than calls."""

from __future__ import annotations

from typing import final

from portlint.evaluators.tracer import lanes
from portlint.evaluators.tracer.builtins import Builtins
from portlint.evaluators.tracer.calls import Calls
from portlint.evaluators.tracer.control import Cell, Operand
from portlint.evaluators.tracer.events import Comparison, Operation
from portlint.evaluators.tracer.memory import Memory
from portlint.evaluators.tracer.objects import Objects
from portlint.evaluators.tracer.operators import Operators
from portlint.evaluators.tracer.processors import name_test
from portlint.evaluators.tracer.state import State, Walker
from portlint.evaluators.tracer.values import FieldOf, Load, Offset, Parameter
from portlint.evaluators.tracer.written import Written
from portlint.preprocess.arithmetic import COMPARISONS, OPERATIONS
from portlint.program import packs, values
from portlint.program.flags import ARCH, BLOCK, MASK, RUNTIME, THREAD
from portlint.program.model import UNKNOWN, Cast, Field, Meaning, Overloads, Scope, Type, Value, Variable
from portlint.program.standard import element_of, trait_value
from portlint.program.types import BOOL, INT, scalar
from portlint.program.values import Aggregate, Binary, Function, Opaque, named, opaque, select
from portlint.syntax import ir

_CUTS = frozenset({"%", "/", "&", "<<", ">>"})


@final
class Expressions:
    __slots__ = (
        "_builtins",
        "_calls",
        "_memory",
        "_objects",
        "_operators",
        "_resolver",
        "_state",
        "_walker",
        "_written",
    )

    def __init__(
        self,
        state: State,
        walker: Walker,
        memory: Memory,
        written: Written,
        builtins: Builtins,
        calls: Calls,
        objects: Objects,
        operators: Operators,
    ) -> None:
        self._state = state
        self._walker = walker
        self._resolver = state.resolver
        self._memory = memory
        self._written = written
        self._builtins = builtins
        self._calls = calls
        self._objects = objects
        self._operators = operators

    def number(self, node: ir.Number) -> Value:
        value = self._resolver.constants.literal(node, self._state.frame.function is not None)
        value.flags |= self._state.chosen_by_wave
        if value.flags & ARCH:
            self._builtins.note_host_width(value, node)
        return value

    def floating(self, node: ir.Float) -> Value:
        return Opaque((), node, scalar(node.type_name), is_closed=True)

    def name(self, node: ir.Name) -> Value:
        word, scope = node.name, self._state.scope
        while word not in scope.names and scope.record is None and scope.parent:  # most names are locals
            scope = scope.parent
        local = scope.names.get(word) if node.scope is None else None
        if type(local) is Cell and local.alias is None and local.type.kind != "array":
            return local.value
        is_plain = node.scope is None and node.arguments is None and node.end - node.start == len(word)
        found = self._resolver.lookup(node, scope if is_plain else self._state.scope)
        if node.scope or node.arguments:
            self._written.note_parts(node)
        if found is None:
            self._written.note_if_external(node)
            return self._builtins.name(node)
        return self._value_of(found, node)

    def _value_of(self, found: Meaning, node: ir.Name) -> Value:
        is_a_constant = type(found) is Variable and found.space == "constant" and found.type.kind != "array"
        if not is_a_constant and (address := self._place_of(found, node)):
            return self._memory.load(address, node)
        value = self._resolver.constants.named_by(found, node, self._state.scope)
        if is_a_constant and value.flags & ARCH:
            self._builtins.note_host_width(value, node)
        return value

    def _place_of(self, found: Meaning | None, node: ir.Name) -> Value | None:
        if isinstance(found, Variable):
            return self._memory.address_of(found, node)
        return self._memory.member_address(self._state.this(node), node.name, node) if type(found) is Field else None

    def address(self, node: ir.Node) -> Value:
        """Where an expression's value lies. A value that lies nowhere is given a temporary."""
        memory = self._memory
        if type(node) is ir.Name and (address := self._place_of(self._resolver.lookup(node, self._state.scope), node)):
            return address
        if type(node) is ir.Index:
            return self._element_address(node)
        if type(node) is ir.Member:
            coordinate = self._builtins.member(node)
            return (
                memory.temporary(coordinate, node)
                if coordinate
                else memory.member_address(self._owner(node), node.name, node)
            )
        if type(node) is ir.Unary and node.operator == "*":
            pointer = self._walker.evaluate(node.operand)
            result = self._overloaded("*", node, node.operand, pointer) if pointer.type.kind == "record" else None
            return self._place_for(result, node) if result else pointer
        if type(node) is ir.Cast and isinstance(node.type, ir.TypeRef) and node.type.reference:
            inner = self.address(node.operand)
            kind = Type("pointer", bits=64, element=self._cast_type(node))
            return Offset((inner, values.number(0, None)), node, kind, inner.flags, None, inner.root)
        return self._place_for(self._walker.evaluate(node), node)

    def _place_for(self, result: Value, node: ir.Node) -> Value:
        return self._state.referents.get(result) or self._memory.temporary(result, node)

    def _overloaded(self, operator: str, node: ir.Node, operand: ir.Node, value: Value) -> Value | None:
        return self._operators.apply(operator, [Operand(operand, value, None)], node)

    def _element_address(self, node: ir.Index) -> Value:
        base = self._walker.evaluate(node.array)
        if base.type.kind == "record" and (result := self._calls.call_operator(base, "operator[]", node, [node.index])):
            return self._place_for(result, node)
        element = element_of(base.type)
        if type(node.array) is ir.Name and _holds_its_elements(base):
            own = self.address(node.array)
            base = Cast((own,), node, element.pointer() if element else UNKNOWN, own.flags, None, own.root)
        elif element:
            base = Cast((base,), node, element.pointer(), base.flags, None, base.root)
        return self._memory.offset(base, self._walker.evaluate(node.index), node)

    def _owner(self, node: ir.Member) -> Value:
        return self._walker.evaluate(node.owner) if node.arrow else self.address(node.owner)

    def member(self, node: ir.Member) -> Value:
        if coordinate := self._builtins.member(node):
            return coordinate
        owner = self._owner(node)
        if device_property := self._builtins.device_property(owner, node):
            return device_property
        kind = owner.type.element or UNKNOWN
        if node.name == "value" and kind.kind == "external" and (held := trait_value(kind.name, kind.arguments, node)):
            return held
        found = self._resolver.member(kind, node.name)
        if found is not None and type(found) is not Field:
            return self._value_of(found, ir.Name(node.view, node.start, node.end, node.name))
        return self._memory.load(self._memory.member_address(owner, node.name, node), node)

    def element(self, node: ir.Index) -> Value:
        return self._memory.load(self._element_address(node), node)

    def unary(self, node: ir.Unary) -> Value:
        operator, operand = node.operator, node.operand
        if operator == "&":
            found = self._resolver.lookup(operand, self._state.scope) if isinstance(operand, ir.Name) else None
            return self._walker.evaluate(operand) if isinstance(found, Overloads) else self.address(operand)
        value = self._walker.evaluate(operand)
        if value.type.kind == "record":
            if result := self._overloaded(operator, node, operand, value):
                return result
            value = (
                value if operator == "*" else self._walker.converted(value, BOOL if operator == "!" else INT, operand)
            )
        if operator == "*":
            return self._memory.load(value, node)
        return values.unary(operator, value, node) if operator in ("!", "-", "~") else value

    def binary(self, node: ir.Binary) -> Value:
        operator, left = node.operator, self._walker.evaluate(node.left)
        if operator == "&&" or operator == "||":
            return self._short_circuit(node, left)
        right = self._walker.evaluate(node.right)
        if left.type.kind == "record" or right.type.kind == "record":
            operands = [Operand(node.left, left, None), Operand(node.right, right, None)]
            if result := self._operators.apply(operator, operands, node):
                return result
        return self._operate(operator, left, right, node)

    def _short_circuit(self, node: ir.Binary, left: Value) -> Value:
        right = [left]
        test = left if node.operator == "&&" else values.unary("!", left, node.left)
        self._state.branch(test, node.left, lambda: right.append(self._walker.evaluate(node.right)), None)
        return values.binary(node.operator, left, right[-1], node)

    def _operate(self, operator: str, left: Value, right: Value, node: ir.Node) -> Value:
        if operator not in OPERATIONS:
            return right if operator == "," else opaque(node, (left, right))
        if left.type.kind == "record":
            left = self._walker.converted(left, INT, node)
        if right.type.kind == "record":
            right = self._walker.converted(right, INT, node)
        if operator in "+-" and (left.root or left.type.kind == "pointer") and not right.root:
            return self._memory.offset(left, right if operator == "+" else values.unary("-", right, None), node)
        if operator in ("==", "!=") and (answer := name_test(self._state, operator, (left, right), node)):
            return answer
        value = values.binary(operator, left, right, node)
        if type(value) is Binary:
            if operator in COMPARISONS:
                self._state.observe(Comparison(self._state.site(node), value))
            elif operator in _CUTS and (left.flags | right.flags) & (THREAD | MASK | BLOCK):
                lanes.classify(value)
                self._state.observe(Operation(self._state.site(node), value))
        return value

    def assign(self, node: ir.Assign) -> Value:
        target, memory = node.target, self._memory
        if type(node.value) is ir.Braces and not node.value.type and not node.operator:
            address = self.address(target)
            memory.store(address, value := self._objects.initial(address.type.element or UNKNOWN, node.value), node)
            return value
        value = self._walker.evaluate(node.value)
        if type(target) is ir.Call and type(target.callee) is ir.Name and target.callee.name == "tie":
            return self._untie(target.arguments, value, node)
        cell = self._resolver.names.find(target, self._state.scope) if type(target) is ir.Name else None
        if type(cell) is Cell and cell.alias is None:
            old = cell.value
            if cell.type.kind == "record" and (
                result := self._assign_object(node, memory.address_of(cell, node), value)
            ):
                return result
            value = self._operate(node.operator, old, value, node) if node.operator else value
            value = named(
                memory.convert(value, cell.type, target, "variable", cell.name, cell.node), node, cell.name, RUNTIME
            )
            self._state.write(cell, value)
            return old if node.postfix else value
        address = self.address(target)
        is_an_object = type(address.root) is Cell and (address.type.element or UNKNOWN).kind == "record"
        if is_an_object and (result := self._assign_object(node, address, value)):
            return result
        if node.operator:
            value = self._operate(node.operator, memory.load(address, target), value, node)
        name = target.written if value.flags & MASK else ""
        value = memory.convert(value, address.type.element or UNKNOWN, target, "store", name)
        memory.store(address, value, node)
        return value

    def _untie(self, targets: list[ir.Node], whole: Value, node: ir.Node) -> Value:
        bare = whole.bare
        items = bare.args[1:] if type(bare) is Aggregate and len(bare.fields) == len(targets) else ()
        for at, target in enumerate(targets):
            address, item = self.address(target), items[at] if items else opaque(node)
            item = self._memory.convert(item, address.type.element or UNKNOWN, target, "store", target.written)
            self._memory.store(address, item, node)
        return whole

    def _assign_object(self, node: ir.Assign, address: Value, value: Value) -> Value | None:
        """By an operator of its class. A plain assignment from its own type is taken to copy."""
        operands = [Operand(node.target, self._memory.load(address, node), address), Operand(node.value, value, None)]
        if node.value.start == node.start:  # `++` or `--`
            return self._operators.apply(node.operator * 2, operands[: 1 + node.postfix], node)
        is_a_copy = not node.operator and value.type.kind != "int"
        return None if is_a_copy else self._operators.apply(f"{node.operator}=", operands, node)

    def conditional(self, node: ir.Conditional) -> Value:
        test = self._walker.evaluate(node.test)
        results: dict[bool, Value] = {}
        self._state.branch(
            test,
            node.test,
            lambda: results.update({True: self._walker.evaluate(node.then)}),
            lambda: results.update({False: self._walker.evaluate(node.otherwise)}),
        )
        if test.const is None:
            return select(test, results[True], results[False], node)
        return values.chosen_by(test, results[bool(test.const)], node)

    def _cast_type(self, node: ir.Cast) -> Type:
        kind, exact = self._written.type_of(node.type), self._state.exact
        return exact.completed(kind, "cast", node) if exact else kind

    def cast(self, node: ir.Cast) -> Value:
        if isinstance(node.type, ir.TypeRef) and node.type.reference:
            return self._memory.load(self.address(node), node)
        return self._memory.convert(self._walker.evaluate(node.operand), self._cast_type(node), node, "cast")

    def size_of(self, node: ir.SizeOf) -> Value:
        self._written.note(node.operand)
        return self._resolver.constants.size_of(node, self._state.scope)

    def braces(self, node: ir.Braces) -> Value:
        return self._objects.construct(self._written.type_of(node.type) if node.type else UNKNOWN, node, node.items)

    def parts(self, node: ir.Opaque) -> Value:
        if node.parts:
            return opaque(node, [self._walker.evaluate(part) for part in node.parts])
        return self._operators.literal(node) or Opaque((), node)

    def null(self, node: ir.Null) -> Value:
        return Opaque((), node, is_closed=True)

    def expansion(self, node: ir.Expansion) -> Value:
        return opaque(node, [operand.value for operand in self._calls.operands([node])])

    def fold(self, node: ir.Fold) -> Value:
        return packs.folded(node, self._state.scope, self._evaluate_in, self._operate)

    def _evaluate_in(self, node: ir.Node, scope: Scope) -> Value:
        outer, self._state.scope = self._state.scope, scope
        value = self._walker.evaluate(node)
        self._state.scope = outer
        return value

    def closure(self, node: ir.Function) -> Value:
        """What it captures by value keeps the value that it has now."""
        state = self._state
        scope = state.scope.child()
        for name, by_reference, initial in node.captures:
            if initial and by_reference:
                scope.names[name] = Cell(name, UNKNOWN, initial, alias=self.address(initial))
            elif initial:
                value = named(self._walker.evaluate(initial), initial, name, RUNTIME)
                scope.names[name] = state.new_cell(name, value.type, initial, value)
            elif not by_reference and type(cell := state.scope.local(name)) is Cell and not cell.alias:
                scope.names[name] = state.new_cell(name, cell.type, cell.node, cell.value)
        return Function((), node, overloads=Overloads([node], scope))


def _holds_its_elements(value: Value) -> bool:
    """A vector, or a container that was made here. An object that came from elsewhere may be a view of memory."""
    if value.root is not None or value.type.kind == "vector":
        return value.root is None
    return value.type.kind in ("record", "external", "template") and type(value.bare) not in (Parameter, Load, FieldOf)
