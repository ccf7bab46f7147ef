"""Reading and writing through addresses. Local variables are followed field by field; other memory is not."""

from __future__ import annotations

from dataclasses import replace
from typing import final

from portlint.evaluators.tracer.control import Cell
from portlint.evaluators.tracer.events import Access, How, Narrowing, Read, Subscript
from portlint.evaluators.tracer.formats import note_cast
from portlint.evaluators.tracer.state import State, Walker
from portlint.evaluators.tracer.values import (
    Address,
    AfterLoop,
    Elements,
    FieldOf,
    Load,
    LoopVariable,
    MemberAddress,
    Offset,
)
from portlint.program.flags import CAPABILITY, DATA, INDIRECT, LOOP, MASK, POLL, RUNTIME, WAVE
from portlint.program.model import UNDEFINED, UNKNOWN, Cast, Type, Value, Variable
from portlint.program.standard import word_in
from portlint.program.types import decayed
from portlint.program.values import Aggregate, Opaque, Select, aggregate, converted, flags_of, named, opaque, select
from portlint.syntax import ir

_BY_THE_CLASS = frozenset({("record", "int"), ("record", "bool"), ("int", "record")})
_NOTED_ALWAYS = ("float", "external")  # an FP8 conversion or a cut mask may hide behind these
_MOST_FIELD_DEPTH = 30


@final
class Memory:
    __slots__ = ("_behind", "_fields_of_joins", "_masks", "_records", "_state", "_walker")

    def __init__(self, state: State, walker: Walker) -> None:
        self._walker = walker
        self._state = state
        self._records = state.resolver.records
        self._behind: dict[tuple[object, str], Variable] = {}  # what each pointer field points into
        self._masks: dict[Variable, Value] = {}  # one that each shared variable was given
        self._fields_of_joins: dict[Value, dict[str, Value]] = {}

    def convert(
        self, value: Value, kind: Type, node: ir.Node, how: How, name: str = "", declaration: ir.Node | None = None
    ) -> Value:
        """The value as it is once stored in `kind`."""
        if (kind is value.type or kind is UNKNOWN) and kind.kind not in _NOTED_ALWAYS:
            return value
        if (value.type.kind, kind.kind) in _BY_THE_CLASS:
            value = self._walker.converted(value, kind, node)
        if value.flags & MASK:
            if kind.kind == "external" and (word := word_in(kind)):
                value = self.convert(value, word, node, how, name, declaration)
            is_narrower = kind.kind == "int" and kind.bits < value.type.bits
            if is_narrower or (kind.kind == "template" and value.type.kind == "int"):
                self._state.record(Narrowing(self._state.site(node), value, kind.bits, how, name, kind, declaration))
        result = converted(value, kind, node)
        if kind is not value.type or kind.kind == "float":
            note_cast(self._state, value, result, kind, node)
        return result

    def address_of(self, variable: Variable, node: ir.Node) -> Value:
        if type(variable) is Cell:
            return variable.alias or Address((), node, variable.type.pointer(), 0, None, variable)
        if variable.space == "constant":
            return self.address_of(
                self._state.new_cell(variable.name, variable.type, variable.node, variable.value), node
            )
        self._state.trace.used.add(variable)
        return Address((), node, variable.type.pointer(variable.volatile), 0, None, variable)

    def temporary(self, value: Value, node: ir.Node) -> Value:
        return self.address_of(self._state.new_cell("", value.type, node, value), node)

    def offset(self, base: Value, index: Value, node: ir.Node) -> Value:
        """The address `base + index`."""
        kind = base.type
        if index.flags & WAVE and base.root:
            # An array keeps its bound when it is handed on as a pointer.
            is_decayed = (
                kind.kind == "pointer" and type(base.bare) is Address and kind.element is base.root.type.element
            )
            if bound := (base.root.type if is_decayed else kind).length:
                self._state.record(Subscript(self._state.site(node), bound, index, base.root))
        return Offset(
            (base, index), node, decayed(kind), (base.flags | index.flags) & (INDIRECT | WAVE), None, base.root
        )

    def member_address(self, owner: Value, name: str, node: ir.Node) -> Value:
        address = self.slot_address(owner, name, node)
        if type(owner.root) is Cell and self.is_reference_field(owner, name):
            held = self.load(address, node)
            address = held if held.root else opaque(node, (), address.type)
        if (exact := self._state.exact) and isinstance(node, (ir.Member, ir.Name)) and node.name == name:
            address.type = exact.completed(address.type.element or UNKNOWN, "member", node).pointer(
                address.type.volatile
            )
        return address

    def is_reference_field(self, owner: Value, name: str) -> bool:
        field = self._records.field(owner.type.element or UNKNOWN, name)
        return field is not None and field.node.type.reference

    def slot_address(self, owner: Value, name: str, node: ir.Node) -> Value:
        """Of the field itself, even where that is a reference to something else."""
        field = self._records.field(owner.type.element or UNKNOWN, name)
        is_volatile = field is not None and field.node.type.volatile and not field.node.type.pointers
        kind = self._records.field_type(owner.type.element or UNKNOWN, name).pointer(owner.type.volatile or is_volatile)
        bare = owner.bare
        if type(bare) is Address and type(bare.root) is Cell:
            return Address((), node, kind, 0, None, bare.root, (*bare.path, name))
        return MemberAddress((owner,), node, kind, owner.flags & (INDIRECT | WAVE), None, owner.root, name)

    def load(self, address: Value, node: ir.Node) -> Value:
        kind, root, volatile = address.type.element or UNKNOWN, address.root, address.type.volatile
        if kind.kind == "array":
            kind = replace(kind, volatile=True, _pointer=None) if volatile else kind
            return Cast((address,), node, kind, address.flags, None, root)
        if type(root) is Cell:
            return self._load_local(root, address, kind, node)
        if type(address) is MemberAddress and (fixed := self._fixed(address.args[0].type.element, address.name, kind)):
            return fixed
        if type(address) is MemberAddress and kind.kind == "int" and (fixed := self._fixed_in_a_member(address)):
            return fixed
        value = Load((address,), node, kind, address.flags & INDIRECT | DATA | RUNTIME | (POLL if volatile else 0))
        if type(address) is MemberAddress and root is not None:
            value.root = self._memory_behind(root, address.name, kind, node)
        if volatile or (root is not None and root.space == "shared"):
            self._state.record(Access(self._state.site(node), address, None, None, value))
        elif self._state.viewpoint.device:
            self._state.observe(Read(self._state.site(node), value))
        return value

    def _load_local(self, cell: Cell, address: Value, kind: Type, node: ir.Node) -> Value:
        bare, value = address.bare, cell.value
        if type(bare) is Address:
            for name in bare.path:
                value = self.field_of(value, name, node)
            return value if value.type.kind != "unknown" else self.convert(value, kind, node, "cast")
        if type(value.bare) is Aggregate and (entry := _entry_at(bare, value)):
            index = bare.args[1:] if type(bare) is Offset else ()
            kind = entry.type if kind is UNKNOWN else kind
            return Cast((entry, *index), node, kind, entry.flags | address.flags, entry.const)
        flags = value.flags & (INDIRECT | MASK) | address.flags & INDIRECT | DATA
        return Opaque((value, address), node, kind, flags, is_closed=True)

    def store(self, address: Value, value: Value, node: ir.Node) -> None:
        root, bare, state = address.root, address.bare, self._state
        if type(root) is not Cell:
            state.record(Access(state.site(node), address, value))
            if value.flags & MASK and root and root.space == "shared" and decayed(root.type).kind != "record":
                self._masks[root] = value
        elif type(bare) is Address:
            name = ".".join((root.name, *bare.path)).removeprefix(".")
            state.write(root, self.with_field(root.value, bare.path, named(value, node, name, RUNTIME), node))
        else:
            flags = (root.value.flags | value.flags) & (INDIRECT | MASK | CAPABILITY) | address.flags & INDIRECT
            state.write(root, Elements((value, address, root.value), node, root.type, flags))

    def mask_behind(self, value: Value) -> Value:
        """For a word that is read from shared memory, the mask that was stored there. Else the value itself."""
        load = value.bare
        root = load.args[0].root if type(load) is Load else None
        mask = self._masks.get(root) if root else None
        return mask if mask and mask.type.bits == load.type.bits == value.type.bits else value

    def with_field(self, whole: Value, path: tuple[str, ...], value: Value, node: ir.Node) -> Value:
        if not path:
            return value
        bare = whole.bare
        base, fields = (bare.args[0], dict(bare.fields)) if type(bare) is Aggregate else (whole, {})
        inner = self.field_of(whole, path[0], node) if len(path) > 1 else UNDEFINED
        fields[path[0]] = self.with_field(inner, path[1:], value, node)
        return aggregate(base, fields, node, whole.type)

    def field_of(self, whole: Value, name: str, node: ir.Node, depth: int = 0) -> Value:
        bare = whole.bare
        if type(bare) is Aggregate:
            return bare.fields.get(name) or self.field_of(bare.args[0], name, node, depth + bool(depth))
        if isinstance(bare, (Select, LoopVariable, AfterLoop)) and depth < _MOST_FIELD_DEPTH:
            fields = self._fields_of_joins.setdefault(bare, {})
            if name not in fields:
                self._field_of_join(bare, name, node, fields, depth + 1)
            return fields[name]
        if not depth:
            return self._unknown_field(whole, name, node)
        # A field that no path has changed must be one value on all of them, or their join would seem to differ.
        fields = self._fields_of_joins.setdefault(bare, {})
        return fields.get(name) or fields.setdefault(name, self._unknown_field(whole, name, node))

    def _unknown_field(self, whole: Value, name: str, node: ir.Node) -> Value:
        bare, kind = whole.bare, self._records.field_type(whole.type, name)
        if fixed := self._fixed(whole.type, name, kind):
            return fixed
        if type(bare) is Opaque and whole.type.kind != "vector":
            return opaque(node, (), kind)  # it may hold a thread index in one field and a block index in the next
        root = self._memory_behind(bare, name, kind, node)
        return FieldOf((whole,), node, kind, whole.flags & INDIRECT | DATA, None, root, name)

    def _fixed(self, owner: Type | None, name: str, kind: Type) -> Value | None:
        field = self._records.field(owner, name) if owner and kind.kind == "int" else None
        return self._records.fixed_value(field) if field else None

    def _fixed_in_a_member(self, address: MemberAddress) -> Value | None:
        member = address.args[0].bare
        if type(member) is not MemberAddress:
            return None
        outer = self._records.field(member.args[0].type.element or UNKNOWN, member.name)
        inner = self._records.field(outer.type, address.name) if outer else None
        return self._records.fixed_within(outer, inner) if outer and inner else None

    def _memory_behind(self, owner: object, name: str, kind: Type, node: ir.Node) -> Variable | None:
        if kind.kind != "pointer":
            return None
        return self._behind.setdefault((owner, name), Variable(name, kind, node, "global"))

    def _field_of_join(
        self, join: Select | LoopVariable | AfterLoop, name: str, node: ir.Node, fields: dict[str, Value], depth: int
    ) -> None:
        if isinstance(join, Select):
            test, then, otherwise = join.args
            parts = self.field_of(then, name, node, depth), self.field_of(otherwise, name, node, depth)
            fields[name] = select(test, *parts, join.node)
        elif isinstance(join, LoopVariable):
            first = self.field_of(join.args[0], name, node, depth)
            flags = first.flags | join.flags & LOOP
            fields[name] = part = LoopVariable((first,), join.node, first.type, flags, None, first.root, loop=join.loop)
            if len(join.args) > 1:
                following = self.field_of(join.args[1], name, node, depth)
                self.close_loop_variable(part, following)
                fields[name] = first if following is part else part
        else:
            before = [self.field_of(value, name, node, depth) for value in join.args[: join.choices]]
            fields[name] = left_by_loop(before, list(join.args[join.choices :]), join.node)

    def close_loop_variable(self, variable: Value, following: Value) -> None:
        """Give a loop's variable, and each of its fields that was read, the value for the next trip."""
        variable.args = (variable.args[0], following)
        variable.flags |= following.flags
        for name, part in list(self._fields_of_joins.get(variable, {}).items()):
            if type(part) is LoopVariable and len(part.args) == 1 and variable.node:
                self.close_loop_variable(part, self.field_of(following, name, variable.node))

    def keep_fields(self, variable: LoopVariable, fields: dict[str, Value]) -> None:
        """These fields of an object have the same values on every trip."""
        self._fields_of_joins[variable] = dict(fields)

    def clobber(self, address: Value, inputs: list[Value], node: ir.Node) -> None:
        """Something that is not followed may have written to a local variable."""
        if type(address.root) is Cell:
            self.store(address, opaque(node, inputs, address.type.element or UNKNOWN), node)


def _entry_at(address: Value, whole: Value) -> Value | None:
    """In a table, through constant indices and fields."""
    path: list[str] = []
    while type(address) is Offset or type(address) is MemberAddress:
        if type(address) is Offset and type(address.args[0].bare) is Offset and address.args[0].type.kind != "array":
            return None  # two steps along one array
        path.append(address.name if type(address) is MemberAddress else str(address.args[1].const))
        address = address.args[0].bare
    if type(address) is not Address:
        return None
    for name in (*address.path, *path[::-1]):
        table = whole.bare
        if type(table) is not Aggregate or name not in table.fields:
            return None
        whole = table.fields[name]
    return whole


def left_by_loop(values: list[Value], tests: list[Value], node: ir.Node | None) -> Value:
    """One of `values`, after as many trips as `tests` allow."""
    first = values[0]
    if all(value is first for value in values):
        if type(first) is not LoopVariable and first.const is not None:
            return first
        if type(first) is LoopVariable and first.args[-1] is first:
            return first.args[0]
    flags = flags_of(values) | flags_of(tests) & INDIRECT
    return AfterLoop((*values, *tests), node, first.type, flags, None, first.root, len(values))
