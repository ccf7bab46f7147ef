"""Variables, and the scopes that name them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from portlint.analysis.model.types import Type
from portlint.analysis.model.values import UNDEFINED, Value
from portlint.syntax import ir


@dataclass(eq=False, slots=True)
class Cell:
    """A variable. Only a local one's value is followed; the others are memory."""

    name: str
    type: Type
    node: ir.Node
    space: Literal["local", "shared", "global"] = "local"
    value: Value = UNDEFINED
    born: int = 0
    volatile: bool = False
    alias: Value | None = None  # the address that a reference stands for
    used: bool = False


@dataclass(eq=False, slots=True)
class Declared:
    """Entities that are evaluated when they are used: overloads, templates and members."""

    entities: list[ir.Entity]
    scope: Scope | None  # None at namespace level, where each entity's own namespace counts
    settled: Meaning | None = None  # once it is known, where no arguments can change it


Meaning = Cell | Value | Type | Declared


@dataclass(eq=False, slots=True)
class Scope:
    parent: Scope | None
    namespace: tuple[str, ...] = ()
    names: dict[str, Meaning] = field(default_factory=dict)
    record: ir.Record | None = None
    bases: list[Scope] | None = None  # of a record, once they are worked out

    def lookup(self, name: str) -> Meaning | None:
        """In this scope and those round it, without base classes."""
        scope = self
        while name not in scope.names and not (scope.record and scope.own(name)) and scope.parent:
            scope = scope.parent
        return scope.names.get(name)

    def own(self, name: str) -> Meaning | None:
        """A class may have hundreds of members, so each enters its scope when first asked for."""
        if name not in self.names and self.record and (entities := self.record.by_name.get(name)):
            self.names[name] = Declared(entities, self)
        return self.names.get(name)

    def child(self) -> Scope:
        return Scope(self, self.namespace, {})

    def of_members(self, record: ir.Record) -> Scope:
        return Scope(self, self.namespace, {}, record)
