"""Answers which declaration, type, constant or instance a piece of the IR stands for.

A question changes nothing that another could notice. Its answer is kept for all configs that agree on it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import final

from portlint.knowledge.intrinsics import CONSTANTS
from portlint.knowledge.macros import WAVEFRONT_MACROS
from portlint.program import packs, values
from portlint.program.constants import Constants
from portlint.program.flags import RUNTIME
from portlint.program.model import (
    UNKNOWN,
    Argument,
    Callee,
    Declared,
    Field,
    Meaning,
    Overloads,
    Scope,
    Type,
    Value,
    Variable,
)
from portlint.program.names import Found, Names, namespace_of
from portlint.program.operators import Operators
from portlint.program.overloads import Calls
from portlint.program.program import Viewpoint
from portlint.program.questions import Questions
from portlint.program.records import Records
from portlint.program.standard import trait_type
from portlint.program.templates import Templates, identity
from portlint.program.types import INT, OPEN_PACK, VOID, builtin_type, decayed
from portlint.syntax import ir

_SMALLEST_SETTING = 32
_BUILT_IN_VALUES = frozenset({"warpSize", "value", *WAVEFRONT_MACROS, *CONSTANTS})


@final
class Resolver(Questions):
    __slots__ = ("calls", "constants", "names", "operators", "records", "templates", "viewpoint")

    def __init__(self, viewpoint: Viewpoint) -> None:
        self.viewpoint = viewpoint
        self.names = Names(self, viewpoint)
        self.templates = Templates(self, viewpoint)
        self.calls = Calls(self, viewpoint, self.templates)
        self.records = Records(self, viewpoint, self.names)
        self.operators = Operators(self, viewpoint, self.calls)
        self.constants = Constants(self, viewpoint, self.calls, self.records, self.operators)

    def lookup(self, name: ir.Name, scope: Scope) -> Meaning | None:
        """None for a name that the project does not declare."""
        found = self.names.find(name, scope)
        return self._meant(found, name, scope) if type(found) is Declared or type(found) is Type else found

    def _meant(self, found: Found, name: ir.Name, scope: Scope) -> Meaning | None:
        if type(found) is Type and found.template and name.arguments is not None:
            found = found.template
        return self._known(found) or self._meaning(found, name.arguments, scope) if type(found) is Declared else found

    def _known(self, declared: Declared) -> Meaning | None:
        for configs, meaning in declared.meanings:
            if configs & self.viewpoint.bit:
                self.viewpoint.agree &= configs
                return meaning
        return None

    def member(self, owner: Type, name: str) -> Meaning | None:
        """A class's own name gives its constructors."""
        found = self.names.member(owner.scope, name) if owner.scope else None
        if type(found) is not Declared:
            return found
        return self._known(found) or self._meaning(found, None, found.scope or Scope(None))

    def constant(self, node: ir.Node, scope: Scope) -> Value:
        """Of an expression, or the first value of a variable. Its `const` is None where the compiler cannot tell."""
        return self.constants.of(node, scope)

    def type_of(self, node: ir.Node, scope: Scope) -> Type:
        """The type that is written. Unknown for `auto`."""
        if type(node) is ir.TypeRef:
            base = node.base
            kind = self._type_named(base, scope) if type(base) is ir.Name else self.type_of(base, scope)
            return self._shaped(kind, node, scope) if node.pointers or node.bounds else kind
        if type(node) is ir.Name:
            return self._type_named(node, scope)
        if isinstance(node, ir.Record):
            return scope.class_of(node)
        if isinstance(node, ir.Enum):
            members = scope.child()
            members.names = {entry.name: Declared([entry], members) for entry in node.enumerators}
            return replace(
                self.type_of(node.underlying, scope) if node.underlying else INT, scope=members, _pointer=None
            )
        if isinstance(node, ir.Vector):
            return _vector(self.type_of(node.element, scope), self.constant(node.size, scope).const, node.counts_bytes)
        return self.constant(node.operand, scope).type if isinstance(node, ir.Unary) else UNKNOWN

    def names_a_type(self, name: ir.Name, scope: Scope) -> Type | None:
        """Where the syntax does not tell a type from a value. A foreign name is a type unless it looks like none."""
        if builtin_type(name.name) or name.name == "void":
            return self._type_named(name, scope)
        owner = self._type_named(name.scope, scope) if name.scope else None
        found = self._meant(self.names.within(owner, name, scope), name, scope) if owner else self.lookup(name, scope)
        if found is None:
            return None if _looks_like_a_value(name.name) else self._external(owner, name, scope)
        return found if isinstance(found, Type) and not (name.scope and found.kind in ("template", "unknown")) else None

    def arguments(self, nodes: Sequence[ir.Node] | None, scope: Scope) -> list[Argument]:
        """Of a template, with packs expanded."""
        found: list[Argument] = []
        for node in nodes or ():
            if type(node) is not ir.Expansion:
                found.append(self._argument(node, scope))
            elif (steps := packs.steps(node.pattern, scope)) is None:
                found.append(OPEN_PACK)
            else:
                found += [self._argument(node.pattern, step) for step in steps]
        return found

    def constructor(self, kind: Type, types: Sequence[Type]) -> Callee | None:
        found = self.member(kind, kind.name)
        return self.calls.choose(found, [], types) if isinstance(found, Overloads) else None

    def as_written(self, root: ir.Node, owners: Sequence[ir.Record] = ()) -> tuple[Scope, Type | None]:
        """Where a declaration stands, and its class, with a symbol for each template parameter of the classes."""
        program, owner = self.viewpoint.program, None
        scope = program.namespace(root.view.declaration.namespace)
        named = self.names.class_named_by(root) if isinstance(root, ir.Function) and not owners else None
        for record in [named] if named else owners:
            if record not in program.memory.classes:
                inner, bound = self.templates.bind(record, {}, scope, use_defaults=False)
                arguments = tuple(each for each in bound.values() if isinstance(each, (Type, Value)))
                program.memory.classes[record] = inner.class_of(record, arguments)
            owner = program.memory.classes[record]
            scope = owner.scope or scope
        return scope, owner

    def instantiated(self, node: ir.Instantiation) -> list[Callee]:
        """The function, or all methods of the class."""
        scope = self.as_written(node)[0]
        found = self.lookup(node.name, scope)
        if isinstance(found, Overloads):
            types = [decayed(self.type_of(parameter.type, scope)) for parameter in node.parameters or ()]
            callee = self.calls.choose(found, self.arguments(node.name.arguments, scope), types)
            return [callee] if callee else []
        if not (isinstance(found, Type) and found.scope and found.scope.record):
            return []
        names = [name for name, entities in found.scope.record.by_name.items() if isinstance(entities[0], ir.Function)]
        methods = (self.member(found, name) for name in names)
        each = (
            Overloads([f], found.scope)
            for m in methods
            if isinstance(m, Overloads)
            for f in m.functions
            if f.lower_body
        )
        return [callee for overloads in each if (callee := self.calls.choose(overloads, [], None))]

    def declare(self, node: ir.Entity | ir.Using, scope: Scope) -> None:
        """Enter a local type, enum or `using` into an evaluator's own scope."""
        if isinstance(node, ir.Using):
            if not node.namespace:
                outside = Type("external", node.name.name, path=node.name.path)
                scope.names[node.name.name] = self.names.find(node.name, scope) or outside
            return
        if node.name:
            # `typedef typename Base::T T;` means the outer one.
            is_plain_alias = isinstance(node, ir.Alias) and not node.template
            scope.names[node.name] = self._entity(node, scope) if is_plain_alias else Declared([node], scope)
        for entry in node.enumerators if isinstance(node, ir.Enum) else ():
            scope.names[entry.name] = self._entity(entry, scope)

    def external_type(self, name: ir.Name, scope: Scope) -> Type:
        """A type or a namespace that the project does not declare."""
        return self._external(self._type_named(name.scope, scope) if name.scope else None, name, scope)

    def _external(self, owner: Type | None, name: ir.Name, scope: Scope) -> Type:
        arguments = self.arguments(name.arguments, scope) if name.arguments else []
        if owner and name.name == "type" and (known := trait_type(owner.name, owner.arguments)):
            return known
        if arguments and name.name.endswith("_t") and (known := trait_type(name.name[:-2], arguments)):
            return known
        path, externals = (*(owner.path if owner else ()), name.name), self.viewpoint.program.memory.externals
        if arguments:
            return Type("external", name.name, arguments=tuple(arguments), path=path)
        return externals.get(path) or externals.setdefault(path, Type("external", name.name, path=path))

    def _type_named(self, name: ir.Name, scope: Scope) -> Type:
        word, owner = name.name, None
        if name.scope is not None:
            # Looked up once: twice would double the work with each further qualifier.
            owner = self._type_named(name.scope, scope)
            found = self.names.within(owner, name, scope)
        elif (builtin := builtin_type(word)) and word not in scope.names:
            return builtin
        elif word == "auto" or word == "void":
            return VOID if word == "void" else UNKNOWN
        else:
            found = self.names.find(name, scope)
        if found is None:
            return builtin_type(word) or self._external(owner, name, scope)
        meaning = self._meant(found, name, scope)
        return meaning if type(meaning) is Type else UNKNOWN

    def _shaped(self, kind: Type, shape: ir.TypeRef, scope: Scope) -> Type:
        for _ in range(shape.pointers):
            kind = kind.pointer(shape.volatile)
        for bound in reversed(shape.bounds):
            length = values.as_constant(self.constant(bound, scope), bound) if bound else None
            kind = Type("array", element=kind, length=length, volatile=shape.volatile)
        return kind

    def _argument(self, node: ir.Node, scope: Scope) -> Argument:
        if type(node) is ir.TypeRef or (type(node) is ir.Unary and node.operator == "decltype"):
            return self.type_of(node, scope)
        if type(node) is not ir.Name:
            return values.as_constant(self.constant(node, scope), node)
        if builtin_type(node.name) or node.name == "void":
            return self._type_named(node, scope)
        owner = self._type_named(node.scope, scope) if node.scope else None
        found = self.names.within(owner, node, scope) if owner else self.names.find(node, scope)
        if found is None and not _looks_like_a_value(node.name):
            return self._external(owner, node, scope)
        if type(found) is Declared and node.arguments is None and owner is None and _is_a_template(found.entities[0]):
            return Type("template", node.name, template=found)
        meaning = self._meant(found, node, scope)
        if type(meaning) is Type:
            return meaning
        return values.as_constant(self.constants.named_by(meaning, node, scope), node)

    def _meaning(self, declared: Declared, written: Sequence[ir.Node] | None, scope: Scope) -> Meaning:
        entities, viewpoint = declared.entities, self.viewpoint
        entity = declared.principal
        if isinstance(entity, ir.Function):
            return viewpoint.remembered(
                declared.meanings, lambda: self.calls.overloads(entities, declared.scope), UNKNOWN
            )
        home = declared.scope or viewpoint.program.namespace(namespace_of(entity))
        if entity.template is None:
            return viewpoint.remembered(declared.meanings, lambda: self._entity(entity, home), UNKNOWN)
        given = self.arguments(written, scope)
        answers = declared.instances.setdefault(tuple(map(identity, given)), [])
        return viewpoint.remembered(answers, lambda: self._instance(entity, declared, given, home), UNKNOWN)

    def _instance(self, like: ir.Entity, declared: Declared, given: list[Argument], home: Scope) -> Meaning:
        entities = self.templates.candidates(declared, given, home)
        instance = self.templates.choose([e for e in entities if type(e) is type(like)], given, home)
        chosen, scope, arguments = instance.entity, instance.scope, instance.arguments
        if chosen is None:
            return Type("template", like.name, arguments=arguments)
        return scope.class_of(chosen, arguments) if isinstance(chosen, ir.Record) else self._entity(chosen, scope)

    def _entity(self, entity: ir.Entity, scope: Scope) -> Meaning:
        if isinstance(entity, ir.Variable):
            return self._variable(entity, scope)
        if isinstance(entity, ir.Alias):
            return self.type_of(entity.target, scope).named_by(entity)
        if isinstance(entity, ir.Record):
            return scope.class_of(entity)
        if not isinstance(entity, ir.Enumerator):
            return self.type_of(entity, scope)
        value = (
            values.as_constant(self.constant(entity.base, scope), entity) if entity.base else values.number(0, entity)
        )
        value = values.binary("+", value, values.number(entity.offset, None), entity) if entity.offset else value
        return values.named(value, entity, entity.name)

    def _variable(self, node: ir.Variable, scope: Scope) -> Meaning:
        kind, shape = self.type_of(node.type, scope), node.type
        if scope.record and "static" not in node.specifiers:
            return Field(node, kind, scope)
        if scope.record and shape.const and node.initial is None:
            node = self._defined_outside(node, scope.record) or node
        is_a_setting = kind.kind == "int" and not shape.const and isinstance(node.initial, (ir.Number, ir.Binary))
        if is_a_setting and scope.parent is None and (setting := self._setting(node, kind, scope)):
            return setting
        if "shared" in node.specifiers or not shape.const or (node.initial is None and kind.kind != "record"):
            return in_memory(node, kind)
        value = self.constants.as_number(self.constant(node, scope), kind, node)
        value = values.as_constant(value, node) if "constexpr" in node.specifiers else value
        value = values.named(values.converted(value, kind, node), node, node.name)
        return Variable(node.name, value.type if kind is UNKNOWN else kind, node, "constant", value)

    def _defined_outside(self, member: ir.Variable, record: ir.Record) -> ir.Variable | None:
        """`const int Class::member = 32;`"""
        outside = (each for each in self.viewpoint.entities(member.name) if isinstance(each, ir.Variable))
        return next((each for each in outside if each.written == f"{record.name}::{member.name}"), None)

    def _setting(self, node: ir.Variable, kind: Type, scope: Scope) -> Variable | None:
        """A global that keeps its first value. Small ones are counters and switches, which a debugger may set."""
        value = self.constant(node, scope)
        if (value.const or 0) < _SMALLEST_SETTING or not self.records.unchanged(node):
            return None
        value = values.named(values.converted(value, kind, node), node, node.name, RUNTIME)
        return Variable(node.name, kind, node, "constant", value)


def _looks_like_a_value(foreign: str) -> bool:
    return foreign in _BUILT_IN_VALUES or foreign.endswith("_v") or foreign.isupper()


def _is_a_template(entity: ir.Entity) -> bool:
    return isinstance(entity, (ir.Record, ir.Alias)) and bool(entity.template)


def in_memory(node: ir.Variable, kind: Type) -> Variable:
    """One that is shared, static or global."""
    is_shared, volatile = "shared" in node.specifiers, node.type.volatile and not node.type.pointers
    return Variable(node.name, kind, node, "shared" if is_shared else "global", volatile=volatile)


def _vector(element: Type, size: int | None, counts_bytes: bool) -> Type:
    bits = (size or 0) * (8 if counts_bytes else element.bits)
    if not counts_bytes and size == 3:
        bits += element.bits  # clang pads it to four
    return Type("vector", "", max(bits, 0), element=element)
