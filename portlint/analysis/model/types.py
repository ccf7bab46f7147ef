"""Types, as far as widths and sizes go."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Literal

from portlint.knowledge.intrinsics import SCALAR_BYTES
from portlint.syntax import ir

if TYPE_CHECKING:
    from portlint.analysis.model.scopes import Scope
    from portlint.analysis.model.values import Value

Kind = Literal["int", "bool", "float", "vector", "pointer", "array", "record", "external", "template", "unknown"]


@dataclass(eq=False, slots=True)
class Type:
    kind: Kind
    name: str = ""
    bits: int = 0
    signed: bool = False
    element: Type | None = None
    length: Value | None = None
    volatile: bool = False  # of what a pointer or an array holds
    scope: Scope | None = None  # a record's members
    arguments: tuple[Type | Value, ...] = ()
    path: tuple[str, ...] = ()  # the qualified name of an external type or namespace
    aliases: tuple[ir.Alias, ...] = ()  # the typedefs that lead to it, outermost first
    _pointer: Type | None = field(default=None, init=False)

    def pointer(self, volatile: bool = False) -> Type:
        if volatile:
            return Type("pointer", "", 64, False, self, None, True)
        self._pointer = self._pointer or Type("pointer", "", 64, False, self)
        return self._pointer

    def named_by(self, alias: ir.Alias) -> Type:
        held = self.bits, self.signed, self.element, self.length, self.volatile, self.scope, self.arguments, self.path
        return Type(self.kind, self.name, *held, (alias, *self.aliases))

    def wrap(self, number: int) -> int:
        """The number after conversion to this type."""
        if self.kind != "int":
            return int(number != 0) if self.kind == "bool" else number
        number &= (1 << self.bits) - 1
        return number - (1 << self.bits) if self.signed and number >> (self.bits - 1) else number

    def is_same(self, other: Type) -> bool | None:
        """None where either is not known well enough."""
        if self.kind in ("unknown", "template") or other.kind in ("unknown", "template"):
            return None
        if self.kind != other.kind:
            return None if "external" in (self.kind, other.kind) else False
        if self.kind == "int":
            return (self.bits, self.signed) == (other.bits, other.signed)
        if self.element and other.element:
            return self.bits == other.bits and self.element.is_same(other.element)
        return _plain(self.name) == _plain(other.name)


def _plain(name: str) -> str:
    return re.sub(r"^_*(nv_|hip_)?", "", name)


@cache
def builtin_type(name: str) -> Type | None:
    if name == "bool":
        return Type("bool", name, 8)
    for family, sizes in SCALAR_BYTES.items():
        if name in sizes:
            return Type("float" if family == "floating" else "int", name, sizes[name] * 8, family == "signed")
    element = builtin_type(name[:-1]) if name[-1:] in "1234" and name else None
    if element and element.kind in ("int", "float"):
        return Type("vector", name, element.bits * int(name[-1]), element=element)
    return None


def scalar(name: str) -> Type:
    return builtin_type(name) or UNKNOWN


UNKNOWN = Type("unknown")
BOOL, INT, UNSIGNED, UNSIGNED_LONG = map(scalar, ("bool", "int", "unsigned int", "unsigned long"))


def promoted(kind: Type) -> Type:
    return INT if kind.kind == "bool" or (kind.kind == "int" and kind.bits < 32) else kind


def common_type(left: Type, right: Type) -> Type:
    """C's usual arithmetic conversions."""
    if left is right and left.bits >= 32:
        return left
    left, right = promoted(left), promoted(right)
    if left.kind == right.kind == "int":
        return left if left.bits > right.bits or (left.bits == right.bits and not left.signed) else right
    if "float" in (left.kind, right.kind):
        return left if left.kind == "float" else right
    return UNKNOWN
