"""Reading and writing through addresses. Local variables are followed field by field; other memory is not."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from portlint.analysis.model.events import Access, Narrowing, Subscript
from portlint.analysis.model.scopes import Cell, Declared
from portlint.analysis.model.types import UNKNOWN, UNSIGNED, Type
from portlint.analysis.model.values import (
    CAPABILITY,
    DATA,
    INDIRECT,
    LOOP,
    MASK,
    POLL,
    RUNTIME,
    UNDEFINED,
    WAVE,
    Value,
    named,
    opaque,
    select,
)
from portlint.analysis.tracing.names import Names, is_field
from portlint.syntax import ir

_MOST_FIELD_DEPTH = 30


class Memory(Names):
    def convert(
        self, value: Value, kind: Type, node: ir.Node, how: Any, name: str = "", declaration: ir.Node | None = None
    ) -> Value:
        """The value as it is once stored in `kind`."""
        source = value.type
        if source is kind or kind.kind == "unknown":
            return value
        flags, const = value.flags, value.const
        if kind.kind == "int":
            if source.kind == "int" and source.bits == kind.bits and source.signed == kind.signed:
                return value
            if flags & MASK and kind.bits < source.bits:
                self.record(Narrowing(self.site(node), value, kind.bits, how, name, kind, declaration))
                flags &= ~MASK
            const = None if const is None else kind.wrap(const)
        elif kind.kind == "template" and flags & MASK and source.kind == "int":
            self.record(Narrowing(self.site(node), value, 0, how, name, kind, declaration))
        elif kind.kind in ("bool", "float"):
            flags &= ~MASK
            const = None if const is None or kind.kind == "float" else kind.wrap(const)
        elif kind.kind != "pointer" and (source.kind in ("record", "external") or value.op == "function"):
            return value
        return Value("cast", (value,), node, kind, flags, const, None, value.root)

    def address_of(self, cell: Cell, node: ir.Node) -> Value:
        cell.used = True
        return cell.alias or Value("address", (), node, cell.type.pointer(cell.volatile), 0, None, (), cell)

    def temporary(self, value: Value, node: ir.Node) -> Value:
        return self.address_of(self.new_cell("", value.type, node, value), node)

    def offset(self, base: Value, index: Value, node: ir.Node) -> Value:
        """The address `base + index`."""
        kind = base.type
        if index.flags & WAVE and base.root:
            # An array keeps its bound when it is handed on as a pointer.
            is_decayed = kind.kind == "pointer" and base.bare.op == "address" and kind.element is base.root.type.element
            if bound := (base.root.type if is_decayed else kind).length:
                self.record(Subscript(self.site(node), bound, index, base.root))
        if kind.kind == "array":
            kind = (kind.element or UNKNOWN).pointer(kind.volatile)
        flags = (base.flags | index.flags) & (INDIRECT | WAVE)
        return Value("offset", (base, index), node, kind, flags, None, None, base.root)

    def member_address(self, owner: Value, name: str, node: ir.Node) -> Value:
        slot = self.slot_address(owner, name, node)
        if owner.root and owner.root.space == "local" and self.is_reference_field(owner, name):
            held = self.load(slot, node)
            return held if held.root else opaque(node, (), slot.type)
        return slot

    def is_reference_field(self, owner: Value, name: str) -> bool:
        field = self.field_declaration(owner.type.element or UNKNOWN, name)
        return isinstance(field, ir.Variable) and field.type.reference

    def slot_address(self, owner: Value, name: str, node: ir.Node) -> Value:
        """Of the field itself, even where that is a reference to something else."""
        kind = self.field_type(owner.type.element or UNKNOWN, name).pointer(owner.type.volatile)
        bare = owner.bare
        if bare.op == "address" and bare.root and bare.root.space == "local":
            return Value("address", (), node, kind, 0, None, (*bare.info, name), bare.root)
        return Value("member", (owner,), node, kind, owner.flags & (INDIRECT | WAVE), None, name, owner.root)

    def field_type(self, owner: Type, name: str) -> Type:
        if owner.scope is None:
            return (
                owner.element
                if owner.kind == "vector" and owner.element
                else UNSIGNED
                if owner.name == "dim3"
                else UNKNOWN
            )
        found = self.member(owner.scope, name)
        if not isinstance(found, Declared) or not is_field(found) or found.scope is None:
            return UNKNOWN
        key, variable = f".{name}", found.entities[0]
        if key not in found.scope.names and isinstance(variable, ir.Variable):
            found.scope.names[key] = UNKNOWN
            with self.inside(found.scope):
                found.scope.names[key] = self.resolve_type(variable.type)
        kind = found.scope.names[key]
        return kind if isinstance(kind, Type) else UNKNOWN

    def field_declaration(self, owner: Type, name: str) -> ir.Entity | None:
        found = self.member(owner.scope, name) if owner.scope else None
        return found.entities[0] if isinstance(found, Declared) else None

    def load(self, address: Value, node: ir.Node) -> Value:
        kind, root = address.type.element or UNKNOWN, address.root
        if kind.kind == "array":
            kind = replace(kind, volatile=True) if address.type.volatile else kind
            return Value("cast", (address,), node, kind, address.flags, None, None, root)
        if root is not None and root.space == "local":
            bare = address.bare
            if bare.op != "address":
                flags = root.value.flags & (INDIRECT | MASK) | address.flags & INDIRECT | DATA
                return Value("opaque", (root.value, address), node, kind, flags)
            value = root.value
            for name in bare.info:
                value = self.field_of(value, name, node)
            return value if value.type.kind != "unknown" else self.convert(value, kind, node, "cast")
        volatile = address.type.volatile
        value = Value(
            "load", (address,), node, kind, address.flags & INDIRECT | DATA | RUNTIME | (POLL if volatile else 0)
        )
        if address.op == "member" and root is not None:
            value.root = self._memory_behind(root, address.info, kind, node)
        if volatile or (root is not None and root.space == "shared"):
            self.record(Access(self.site(node), address, None, "", value))
        return value

    def store(self, address: Value, value: Value, node: ir.Node) -> None:
        root = address.root
        if root is None or root.space != "local":
            return self.record(Access(self.site(node), address, value))
        bare = address.bare
        if bare.op == "address":
            name = ".".join((root.name, *bare.info)).removeprefix(".")
            return self.write(root, self._with_field(root.value, bare.info, named(value, node, name, RUNTIME), node))
        flags = (root.value.flags | value.flags) & (INDIRECT | MASK | CAPABILITY) | address.flags & INDIRECT
        return self.write(root, Value("array", (value, address, root.value), node, root.type, flags))

    def _with_field(self, whole: Value, path: tuple[str, ...], value: Value, node: ir.Node) -> Value:
        if not path:
            return value
        base, fields = whole, dict[str, Value]()
        if whole.bare.op == "record":
            base, fields = whole.bare.args[0], dict(whole.bare.info)
        inner = self.field_of(whole, path[0], node) if len(path) > 1 else UNDEFINED
        fields[path[0]] = self._with_field(inner, path[1:], value, node)
        return record(base, fields, node, whole.type)

    def field_of(self, whole: Value, name: str, node: ir.Node, depth: int = 0) -> Value:
        bare = whole.bare
        if bare.op == "record":
            known: Value | None = bare.info.get(name)
            return known or self.field_of(bare.args[0], name, node, depth + bool(depth))
        if bare.op in ("select", "loop", "after") and depth < _MOST_FIELD_DEPTH:
            fields = self.fields_of_joins.setdefault(bare, {})
            if name not in fields:
                self._field_of_join(bare, name, node, fields, depth + 1)
            return fields[name]
        if not depth:
            return self._unknown_field(whole, name, node)
        # A field that no path has changed must be one value on all of them, or their join would seem to differ.
        fields = self.fields_of_joins.setdefault(bare, {})
        return fields.get(name) or fields.setdefault(name, self._unknown_field(whole, name, node))

    def _unknown_field(self, whole: Value, name: str, node: ir.Node) -> Value:
        bare, kind = whole.bare, self.field_type(whole.type, name)
        if bare.op == "opaque" and whole.type.kind != "vector":
            return opaque(node, (), kind)  # it may hold a thread index in one field and a block index in the next
        root = self._memory_behind(bare, name, kind, node)
        return Value("field", (whole,), node, kind, whole.flags & INDIRECT | DATA, None, name, root)

    def _memory_behind(self, owner: object, name: str, kind: Type, node: ir.Node) -> Cell | None:
        if kind.kind != "pointer":
            return None
        return self.memory_behind.setdefault((owner, name), Cell(name, kind, node, "global"))

    def _field_of_join(self, join: Value, name: str, node: ir.Node, fields: dict[str, Value], depth: int) -> None:
        if join.op == "select":
            test, then, otherwise = join.args
            parts = self.field_of(then, name, node, depth), self.field_of(otherwise, name, node, depth)
            fields[name] = select(test, *parts, join.node)
        elif join.op == "loop":
            first = self.field_of(join.args[0], name, node, depth)
            fields[name] = part = Value(
                "loop", [first], join.node, first.type, first.flags | join.flags & LOOP, None, join.info, first.root
            )
            if len(join.args) > 1:
                self.close_loop_variable(part, self.field_of(join.args[1], name, node, depth))
        else:
            parts_before = [self.field_of(value, name, node, depth) for value in join.args[: join.info]]
            fields[name] = left_by_loop(parts_before, list(join.args[join.info :]), join.node)

    def close_loop_variable(self, variable: Value, following: Value) -> None:
        """Give a loop's variable, and each of its fields that was read, the value for the next trip."""
        variable.args = (variable.args[0], following)
        variable.flags |= following.flags
        for name, part in list(self.fields_of_joins.get(variable, {}).items()):
            if len(part.args) == 1 and variable.node:
                self.close_loop_variable(part, self.field_of(following, name, variable.node))

    def clobber(self, address: Value, inputs: list[Value], node: ir.Node) -> None:
        """Something that is not followed may have written to a local variable."""
        if address.root is not None and address.root.space == "local":
            self.store(address, opaque(node, inputs, address.type.element or UNKNOWN), node)


def record(base: Value, fields: dict[str, Value], node: ir.Node, kind: Type) -> Value:
    flags = base.flags
    for value in fields.values():
        flags |= value.flags & INDIRECT
    return Value("record", (base, *fields.values()), node, kind, flags, None, fields)


def left_by_loop(values: list[Value], tests: list[Value], node: ir.Node | None) -> Value:
    """One of `values`, after as many trips as `tests` allow."""
    first = values[0]
    if first.op == "loop" and first.args[-1] is first and all(value is first for value in values):
        return first.args[0]
    flags = 0
    for value in values:
        flags |= value.flags
    for test in tests:
        flags |= test.flags & INDIRECT
    return Value("after", (*values, *tests), node, first.type, flags, None, len(values), first.root)
