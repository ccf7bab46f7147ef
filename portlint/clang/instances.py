"""The functions of a listing, each template once per instantiation, and what clang knows inside them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from portlint.clang.listing import Listing
from portlint.clang.model import Constant, Definition, ExactType, Place, Role
from portlint.clang.native import ENTER, NEXT, Cursor, evaluate, library, text_of, visit
from portlint.clang.pruning import UNKNOWN
from portlint.clang.types import exact_type
from portlint.preprocess.view import View
from portlint.syntax import ir

# The numbers are those of CXCursorKind.
_FUNCTIONS = frozenset({8, 21, 24, 26})
_SCOPES = frozenset({1, 2, 3, 4, 22, 23})
_FIRST_INVALID = 70
_ROLES: dict[int, Role] = {
    9: "declaration", 10: "declaration", 101: "name", 102: "member", 103: "call", 136: "sizeof",
    117: "cast", 124: "cast", 126: "cast", 128: "construction",
}  # fmt: skip
_PLACED_AT_THE_END = ("call", "member", "construction")
_DEVICE_ONLY = re.compile(r"(?!.*__host__).*__(?:global|device)__", re.DOTALL)
_MOST_HOST_FUNCTIONS = 5_000


class Function:
    """A function that is no template, or one instance of a template."""

    def __init__(self, program: Functions, cursor: Cursor, key: str, place: Place) -> None:
        self.key = key  # the same in each pass and on each target
        self.place = place  # of its name
        self._program = program
        self._cursor = cursor

    @cached_property
    def is_instance(self) -> bool:
        return bool(library().getSpecializedCursorTemplate(self._cursor).kind < _FIRST_INVALID)

    @cached_property
    def _cursors(self) -> dict[tuple[Role, Place], Cursor]:
        found: dict[tuple[Role, Place], Cursor] = {}

        def note(cursor: Cursor) -> int:
            if (role := _ROLES.get(cursor.kind)) and (place := self._program.place_of(cursor, role)):
                # An implicit constructor or conversion has the extent of what it wraps, and comes first.
                found[role, place] = cursor
            return ENTER

        visit(self._cursor, note)
        return found

    def is_named_by(self, node: ir.Node) -> bool:
        return self.place.view is node.view and node.start <= self.place.offset < node.end

    def type_at(self, role: Role, place: Place) -> ExactType | None:
        if role == "result":
            is_own = place.view is self.place.view and place.offset <= self.place.offset
            return exact_type(library().getCursorResultType(self._cursor), self._program.definition) if is_own else None
        cursor = self._cursors.get((role, place))
        return exact_type(library().getCursorType(cursor), self._program.definition) if cursor else None

    def constant_at(self, role: Role, place: Place) -> Constant | None:
        """Only for a place whose type is an integer of at most 64 bits."""
        cursor = self._cursors[role, place]
        if (value := evaluate(cursor)) is None:
            return None
        return Constant(value, self._program.definition(library().getCursorReferenced(cursor)))

    def function_at(self, role: Role, place: Place) -> Function | None:
        """What a call or a name refers to, if the project defines it."""
        cursor = self._cursors.get((role, place))
        return self._program.referenced_by(cursor) if cursor else None

    def callees(self) -> Iterator[Function]:
        named = (cursor for (role, _), cursor in self._cursors.items() if role in ("name", "call"))
        return filter(None, map(self._program.referenced_by, named))


class Functions:
    def __init__(self, listing: Listing) -> None:
        self._listing = listing
        self._clang = library()
        self._known: dict[int, Function | None] = {}  # by the address of clang's declaration
        self._written: dict[View, list[Function]] = {}
        visit(listing.parse.root, self._note_written)

    def _note_written(self, cursor: Cursor) -> int:
        if cursor.kind in _FUNCTIONS and self.place_of(cursor) and (function := self.referenced_by(cursor)):
            self._written.setdefault(function.place.view, []).append(function)
        return ENTER if cursor.kind in _SCOPES and self._is_listed(cursor) else NEXT

    def _is_listed(self, cursor: Cursor) -> bool:
        return self._listing.parse.offset_of(self._clang.getCursorLocation(cursor)) is not None

    def place_of(self, cursor: Cursor, role: Role = "declaration") -> Place | None:
        clang, parse = self._clang, self._listing.parse
        if role == "declaration":
            return self._listing.place_of(parse.offset_of(clang.getCursorLocation(cursor)))
        if role not in _PLACED_AT_THE_END:
            return self._listing.place_of(parse.offset_of(clang.getRangeStart(clang.getCursorExtent(cursor))))
        end = parse.offset_of(clang.getRangeEnd(clang.getCursorExtent(cursor)))
        return self._listing.place_of(end - 1) if end else None

    def definition(self, cursor: Cursor) -> Definition | None:
        place = self.place_of(cursor)
        return Definition(text_of(self._clang.getCursorSpelling(cursor)), place) if place else None

    def referenced_by(self, cursor: Cursor) -> Function | None:
        clang = self._clang
        if (declaration := clang.getCursorReferenced(cursor)).kind not in _FUNCTIONS:
            return None
        definition = clang.getCursorDefinition(declaration)
        if definition.kind not in _FUNCTIONS or not (place := self.place_of(definition)):
            return None
        if (address := definition.data[0]) not in self._known:
            key = text_of(clang.getCursorUSR(definition))
            template = text_of(clang.getCursorUSR(clang.getSpecializedCursorTemplate(definition))) or key
            is_guessed = key.count(UNKNOWN) > template.count(UNKNOWN)  # a stand-in was deduced as its argument
            self._known[address] = None if is_guessed or not key else Function(self, definition, key, place)
        return self._known[address]

    def written_at(self, node: ir.Node) -> Function | None:
        """The function of this name, unless it is a template. An explicit instantiation counts as a function."""
        return next((each for each in self._written.get(node.view, ()) if each.is_named_by(node)), None)

    def instances_of(self, kernel: ir.Function) -> list[Function]:
        return [function for function in self._reached_from_host if function.is_named_by(kernel)]

    @cached_property
    def _reached_from_host(self) -> list[Function]:
        pending = [function for functions in self._written.values() for function in functions]
        seen = set(pending)
        for _, function in zip(range(_MOST_HOST_FUNCTIONS), pending, strict=False):
            if not _is_device_only(function.place):
                pending += (new := [callee for callee in dict.fromkeys(function.callees()) if callee not in seen])
                seen.update(new)
        return pending


def _is_device_only(name: Place) -> bool:
    text = name.view.text
    return bool(_DEVICE_ONLY.match(text, max(text.rfind(mark, 0, name.offset) for mark in ";{}") + 1, name.offset))
