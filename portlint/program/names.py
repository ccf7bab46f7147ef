"""Which declarations a name stands for: through scopes, base classes and namespaces."""

from __future__ import annotations

import re
from typing import final

from portlint.program.model import UNKNOWN, Declared, Meaning, Scope, Type
from portlint.program.program import Viewpoint
from portlint.program.questions import Questions
from portlint.program.standard import trait_value
from portlint.program.types import INVALID
from portlint.syntax import ir

Found = Meaning | Declared | None

_MOST_BASES = 64
_DECLTYPE = re.compile(r"decltype\s*\(\s*(\w+)\s*\)\s*::\s*\w+\Z")


@final
class Names:
    __slots__ = ("_ask", "_memory", "_viewpoint")

    def __init__(self, ask: Questions, viewpoint: Viewpoint) -> None:
        self._ask = ask
        self._viewpoint = viewpoint
        self._memory = viewpoint.program.memory

    def find(self, name: ir.Name, scope: Scope) -> Found:
        """None for a name that the project does not declare."""
        if name.scope is not None:
            return self.within(self._ask.type_of(name.scope, scope), name, scope)
        word = name.name
        if name.end - name.start > len(word) and (subject := _DECLTYPE.match(name.view.text, name.start, name.end)):
            return self._member_of_type_of(ir.Name(name.view, *subject.span(1), subject[1]), name, scope)
        while True:
            if scope.record is None:
                if word in scope.names:
                    return scope.names[word]
                if scope.parent is None:
                    return self._global(word, None, scope.namespace) if word in self._viewpoint.declared else None
            elif word == scope.record.name:
                if name.arguments is None:
                    return scope.owner
            elif found := self.member(scope, word):
                return found
            assert scope.parent
            scope = scope.parent

    def _member_of_type_of(self, subject: ir.Name, name: ir.Name, scope: Scope) -> Found:
        """`decltype(subject)::name`, whose qualifier the IR does not keep."""
        owner = self._ask.constant(subject, scope).type
        if owner.scope:
            return self.member(owner.scope, name.name) or self._missing(owner.scope, name)
        known = trait_value(owner.name, owner.arguments, name) if name.name == "value" else None
        return known or Type("template", name.name)

    def within(self, owner: Type, name: ir.Name, scope: Scope) -> Found:
        """For a name whose qualifier means `owner`."""
        qualifier = name.scope
        if owner is UNKNOWN and qualifier and qualifier.scope is None and self._names_no_scope(qualifier, scope):
            return self._global(name.name, qualifier.path, scope.namespace)
        if owner.scope:
            return self.member(owner.scope, name.name) or self._missing(owner.scope, name)
        if owner.kind == "external":
            may_be_declared = name.name in self._viewpoint.declared and not owner.arguments
            return self._global(name.name, owner.path, scope.namespace) if may_be_declared else None
        if owner.kind in ("template", "unknown"):
            return Type("template", name.name) if owner.kind == "template" else owner
        return INVALID

    def _missing(self, record: Scope, name: ir.Name) -> Meaning:
        """A member that no class of the project declares may be that of a base such as `std::true_type`."""
        bases = list(self.bases(record))
        for _, base in zip(range(_MOST_BASES), bases, strict=False):
            if base.scope:
                bases += self.bases(base.scope)
            elif name.name == "value" and (known := trait_value(base.name, base.arguments, name)):
                return known
        return INVALID if all(base.kind == "record" for base in bases) else UNKNOWN

    def _names_no_scope(self, name: ir.Name, scope: Scope) -> bool:
        """Before `::`, an enumerator or a function does not hide a namespace of the same name."""
        found = self.find(name, scope)
        return isinstance(found, Declared) and all(isinstance(e, (ir.Enumerator, ir.Function)) for e in found.entities)

    def _global(self, word: str, path: tuple[str, ...] | None, here: tuple[str, ...]) -> Declared | None:
        viewpoint = self._viewpoint
        answers = self._memory.globals.setdefault((word, path, here), [])
        for configs, found in answers:
            if configs & viewpoint.bit:
                viewpoint.agree &= configs
                return found
        return viewpoint.remembered(answers, lambda: self._search_namespaces(word, path, here), None)

    def _search_namespaces(self, word: str, path: tuple[str, ...] | None, here: tuple[str, ...]) -> Declared | None:
        entities = [entity for entity in self._viewpoint.entities(word) if not self._is_method(entity)]
        if path is not None:
            entities = [entity for entity in entities if namespace_of(entity)[-len(path) :] == path]
        if len(entities) > 1:
            visible = [entity for entity in entities if here[: len(namespace_of(entity))] == namespace_of(entity)]
            innermost = max((len(namespace_of(entity)) for entity in visible), default=0)
            entities = [entity for entity in visible if len(namespace_of(entity)) == innermost] or entities
        return self._memory.declared.setdefault(tuple(entities), Declared(entities, None)) if entities else None

    def _is_method(self, entity: ir.Entity) -> bool:
        return isinstance(entity, ir.Function) and self.class_named_by(entity) is not None

    def class_named_by(self, function: ir.Function) -> ir.Record | None:
        """Of a method that is defined outside it."""
        owners = self._viewpoint.entities(function.scope.name) if function.scope else []
        return next((owner for owner in owners if isinstance(owner, ir.Record)), None)

    def member(self, record: Scope, word: str, seen: set[Scope] | None = None) -> Found:
        if own := record.own(word):
            return own
        if record.record is None or not (record.record.bases or record.record.has_nameless_members):
            return None
        for part in self.bases(record):
            if part.scope and part.scope not in (seen := seen or {record}) and len(seen) < _MOST_BASES:
                seen.add(part.scope)
                if part.name == word:
                    return part
                if found := self.member(part.scope, word, seen):
                    return found
        return None

    def bases(self, record: Scope) -> list[Type]:
        """Its direct base classes, then its nameless structs and unions, whose members count as its own too."""
        return self._viewpoint.remembered(self._memory.bases.setdefault(record, []), lambda: self._bases(record), [])

    def _bases(self, scope: Scope) -> list[Type]:
        record, outer = scope.record, scope.parent
        if record is None or outer is None:
            return []
        bases = [self._ask.type_of(base, outer) for base in record.bases]
        return bases + [self._ask.type_of(field.type, scope) for field in record.fields if not field.name]


def namespace_of(entity: ir.Entity) -> tuple[str, ...]:
    own = entity.scope.path if isinstance(entity, ir.Function) and entity.scope else ()
    return (*entity.view.declaration.namespace, *own)
