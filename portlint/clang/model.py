"""What libclang adds: the exact types, constants and callees inside one instance of a function."""

from __future__ import annotations

from typing import Literal, NamedTuple

from portlint.preprocess.view import View

# What stands at a place. A call, a member and `T(x)` are placed at their last character, the others at their first.
Role = Literal["declaration", "result", "name", "member", "call", "sizeof", "cast", "construction"]


class Place(NamedTuple):
    view: View
    offset: int


class Definition(NamedTuple):
    name: str
    place: Place


class ExactType(NamedTuple):
    kind: Literal["int", "bool", "float", "pointer", "array", "other"]
    name: str
    bytes: int
    alignment: int
    signed: bool = False
    element: ExactType | None = None
    aliases: tuple[Definition, ...] = ()  # the typedefs that lead to it, outermost first


class Constant(NamedTuple):
    value: int
    definition: Definition | None


class Failure(NamedTuple):
    line: int  # in the scanned file
    text: str


class ClangFailed(Exception):
    """Nothing is known about this unit."""
