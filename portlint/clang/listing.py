"""The one text that clang reads, cut down until it has no errors."""

import re
from bisect import bisect_right
from typing import NamedTuple

from portlint.clang.model import ClangFailed, Place
from portlint.clang.native import Complaint, Parse
from portlint.clang.passage import Change, Passage
from portlint.clang.plain import as_plain_cpp
from portlint.clang.pruning import UNKNOWN, Pruner
from portlint.clang.selection import Entry
from portlint.preprocess.lexer import show

_MOST_ROUNDS = 30
_MOST_CHARACTERS = 4_000_000
_UNDECLARED = re.compile(r"use of undeclared identifier '(\w+)'")
_RUNTIME_ENUMERATOR = re.compile(r"(?:cuda|hip)[A-Z][A-Za-z0-9]+|CU_\w+")
_MISSING_NAME = re.compile(r"undeclared identifier|unknown type name|no \w+ named|expected namespace name")
_CALL = re.compile(r"\w+\s*\(")
# Without such a specialisation, the primary template would answer in its place.
_CONDITIONAL_SPECIALISATION = re.compile(
    r"\b(?:struct|class)\s+(\w+)\s*<[^{;]*(?:enable_if|void_t|decltype|_v\b|::value)"
)


class Rejection(NamedTuple):
    place: Place
    reason: str


class Listing:
    def __init__(self, entries: list[Entry], head: str, parse: Parse) -> None:
        self.rejections: list[Rejection] = []  # the causes come first
        self.parse = parse
        self._head = head
        self._entries = entries
        self._passages: dict[int, Passage] = {}
        self._stand_ins: dict[str, str] = {}
        self._starts: list[int] = []
        for index, view in ((index, entry.view) for index, entry in enumerate(entries) if entry.view):
            if (passage := Passage(view)).is_balanced:
                self._passages[index] = as_plain_cpp(passage, index)
            else:
                self.rejections.append(Rejection(Place(view, 0), "its brackets do not match"))
        self._settle()

    def place_of(self, offset: int | None) -> Place | None:
        if found := self._locate(offset):
            passage = self._passages[found[0]]
            return Place(passage.view, passage.origins[found[1]])
        return None

    def _locate(self, offset: int | None) -> tuple[int, int] | None:
        """The entry, and the offset in its passage."""
        index = bisect_right(self._starts, offset or 0) - 1
        passage = self._passages.get(index)
        if offset is None or passage is None or not passage.text:
            return None
        return index, min(offset - self._starts[index], len(passage.text) - 1)

    def _text(self) -> str:
        parts = [self._head, *self._stand_ins.values()]
        length, self._starts = sum(map(len, parts)), []
        for index, entry in enumerate(self._entries):
            self._starts.append(length + len(entry.before))
            parts.append(
                f"{entry.before}{self._passages[index].text if index in self._passages else ''}{entry.after}\n"
            )
            length += len(parts[-1])
        if length > _MOST_CHARACTERS:
            raise ClangFailed("it needs too much code from its headers")
        return show("".join(parts)).encode("ascii", "replace").decode()

    def _settle(self) -> None:
        text = self._text()
        for _ in range(_MOST_ROUNDS):
            if not (complaints := self.parse.read(text)):
                return
            self._answer(complaints)
            if text == (text := self._text()):
                break
        raise ClangFailed(self.rejections[0].reason if self.rejections else complaints[0].text)

    def _answer(self, complaints: list[Complaint]) -> None:
        faults: dict[int, list[int]] = {}
        known = set(self._stand_ins)
        # Many other errors only follow from a missing name, and go away with the cut that is made for it.
        for complaint in [each for each in complaints if _MISSING_NAME.search(each.text)] or complaints:
            if not (found := self._locate(complaint.offset)):
                continue
            index, at = found
            passage, missing = self._passages[index], _UNDECLARED.fullmatch(complaint.text)
            if missing and missing[1] not in known and (stand_in := _stand_in(missing[1], passage, at)):
                self._stand_ins[missing[1]] = stand_in
            else:
                faults.setdefault(index, []).append(at)
                self.rejections.append(Rejection(Place(passage.view, passage.origins[at]), complaint.text))
        for index, offsets in faults.items():
            if passage_left := self._passages.get(index):
                self._cut(index, passage_left, list(Pruner(passage_left).cuts(offsets)))

    def _cut(self, index: int, passage: Passage, cuts: list[Change]) -> None:
        self._passages[index] = passage.changed(cuts)
        for cut in cuts:
            if lost := _CONDITIONAL_SPECIALISATION.search(passage.text, cut.start, cut.end):
                self._passages = {
                    index: kept for index, kept in self._passages.items() if lost[1] not in kept.view.declaration.names
                }


def _stand_in(name: str, passage: Passage, at: int) -> str | None:
    """For a missing function or enumerator, whose result is unknown in any case."""
    if passage.text.startswith(name, at) and _CALL.match(passage.text, at):
        return f"template <class... T> {UNKNOWN} {name}(T&&...) {{ return {{}}; }}\n"
    return f"extern {UNKNOWN} {name};\n" if _RUNTIME_ENUMERATOR.fullmatch(name) else None
