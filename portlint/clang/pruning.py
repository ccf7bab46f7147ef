"""The smallest cut that removes an error, and leaves all that remains with its true meaning.

After an error clang carries on with guesses, such as `int` for a type that it does not know. So facts are taken only
from a text that has no error left. What a cut takes away becomes unknown; nothing gets another size or value.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from portlint.clang.passage import Change, Passage

UNKNOWN = "__unknown"
_VALUE = f" {UNKNOWN}()"
_NO_STATEMENT = " throw 0;"  # keeps a constexpr function from giving an answer without the statement

_SPACE = re.compile(r"\s*")
_LABELS = re.compile(r"(?:\s*(?:case\b(?:[^:;]|::)*|\w+\s*):(?!:))*\s*")
_CONTROL = re.compile(r"(if\s*constexpr|if|for|while|switch|catch)\s*(?=\()|(?:do|try)\b")
_ELSE = re.compile(r"\s*else\b")
_ANGLES = re.compile(r"(?<=\w)(?<!operator)\s*<[^<>;]*>")
_ATTRIBUTE = re.compile(r"\b(?:alignas|decltype|noexcept|__align__|__attribute__|__launch_bounds__)\s*\(\s*\)")
_CLASS = re.compile(r"\b(?:struct|class|union)\b[^(=]*\Z")
_NAMESPACE = re.compile(r'\bnamespace\b|\bextern\s*"[^"]*"\s*\Z')
_FUNCTION = re.compile(r"(?!\s*(?:typedef|using|static_assert)\b)(?:[^(={]*\boperator\b\s*.[^(]*|[^(={]*)\(")
_TAKES_NO_ROOM = re.compile(r"\b(?:static|using|typedef|friend|template|static_assert)\b")
_AT_COMPILE_TIME = re.compile(r"\b(?:constexpr|using|typedef|namespace|static_assert|enum|__shared__)\b")
_TYPE_OPERATOR = re.compile(r"\b(?:sizeof|alignof|decltype|alignas|__align__)\s*\Z")
_DEDUCED = re.compile(r"\bauto\b")
_SINGLE_COLON = re.compile(r"(?<!:):(?!:)")
_ASSIGNMENT = re.compile(r"(?<![=!<>])=(?!=)")
_LAST_NAME = re.compile(r"(?<=[\w\s*&])\b([A-Za-z_]\w*)\s*(?:\[\s*\]\s*)*\Z")
_DECLARED = re.compile(r"\s*(?!return\b|throw\b|delete\b)[\w:\s]*\w[\s*&]+(?:__restrict__\s+)?(\w+)\s*[=;({\[]")


class _Stretch(NamedTuple):
    start: int
    end: int


class Pruner:
    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        self._text = passage.text
        self._closing = passage.closing
        # Each error is looked for from the top, and a function full of expanded macros has thousands.
        self._shape = cache(self._find_shape)
        self._declaration_end = cache(self._find_declaration_end)
        self._statement_end = cache(self._find_statement_end)

    def cuts(self, offsets: list[int]) -> Iterator[Change]:
        """With a local name go the statements that use it: they might otherwise find another of that name."""
        pending, seen = sorted(set(offsets)), set(offsets)
        made: set[tuple[int, int]] = set()
        for at in pending:
            cut = self._in_declarations(_Stretch(0, len(self._text)), at, None)
            if (cut.start, cut.end) not in made:
                made.add((cut.start, cut.end))
                yield cut
                uses = [use for use in self._uses(cut) if use not in seen]
                pending += uses
                seen.update(uses)

    def _uses(self, cut: Change) -> list[int]:
        declared = _DECLARED.match(self._shape(cut.start, cut.end)) if _NO_STATEMENT in cut.parts else None
        if declared is None:
            return []
        end = min((close for start, close in self._closing.items() if start < cut.start < close), default=cut.end)
        uses = re.compile(rf"(?<![\w.:])(?<!->){declared[1]}\b").finditer(self._text, cut.end, end)
        return [use.start() for use in uses]

    def _find_shape(self, start: int, end: int) -> str:
        """The text with what brackets hold blank, and template arguments and attributes blank altogether."""
        characters = [" "] * (end - start)
        for at, mark in self._passage.outermost(start, end):
            characters[at - start] = mark
            if self._closing.get(at, end) < end:
                characters[self._closing[at] - start] = self._text[self._closing[at]]
        shape, count = "".join(characters), 1
        while count:
            shape, count = _ANGLES.subn(_blank, shape)
        return _ATTRIBUTE.sub(_blank, shape)

    def _skip(self, pattern: re.Pattern[str], start: int, end: int) -> int:
        match = pattern.match(self._text, start, end)
        return match.end() if match else start

    def _in_declarations(self, scope: _Stretch, at: int, owner: _Stretch | None) -> Change:
        """`owner` is the class whose members these are."""
        start = scope.start
        while (end := self._declaration_end(start, scope.end)) <= at and end < scope.end:
            start = end
        whole = _Stretch(min(self._skip(_LABELS, start, end), max(start, at)), end)
        shape = self._shape(*whole)
        head, brace, _ = shape.partition("{")
        is_class = bool(brace and _CLASS.search(head) and "enum" not in head.split())
        opening = whole.start + len(head)
        if brace and opening < at <= self._closing[opening] and (is_class or _NAMESPACE.search(head)):
            members = _Stretch(opening + 1, self._closing[opening])
            return self._in_declarations(members, at, whole if is_class else None)
        if is_class:
            return self._incomplete(whole, owner)
        if block := self._block_round(whole, at):
            return self._in_statements(block, at)
        if function := _FUNCTION.match(shape):
            if cut := self._parameter(whole.start + function.end() - 1, at):
                return cut
        elif cut := self._initial_value(whole, shape, at):
            return cut
        if owner and ("virtual" in shape or not (function or _TAKES_NO_ROOM.search(shape))):
            return self._incomplete(owner, None)
        return Change(*whole, ())

    def _find_declaration_end(self, start: int, limit: int) -> int:
        for at, mark in self._passage.outermost(start, limit):
            if mark == ";":
                return at + 1
            if mark == "{":
                head, end = self._shape(start, at), self._closing[at] + 1
                goes_on = self._text[self._skip(_SPACE, end, limit) : limit][:1] in (",", "{", ";", "(")
                if not goes_on and (_FUNCTION.match(head) or _NAMESPACE.search(head)):
                    return end
        return limit

    def _incomplete(self, whole: _Stretch, owner: _Stretch | None) -> Change:
        """Without a field or a base, a class would have another size. Without its body it has none."""
        head, _, tail = self._shape(*whole).partition("{")
        if tail.strip(" \n};") or head.split()[-1] in ("struct", "class", "union"):
            # It also declares a variable. An enclosing class then lacks that, so all of the passage has to go.
            return self._incomplete(owner, None) if owner else self._outermost_class(whole)
        bases = _SINGLE_COLON.search(head)
        length = len(head[: bases.start() if bases else None].replace(" final", ""))
        return Change(whole.start + length, whole.end, (";",))

    def _outermost_class(self, whole: _Stretch) -> Change:
        is_nested = any(start < whole.start < close for start, close in self._closing.items())
        return Change(0, len(self._text), ()) if is_nested else Change(*whole, ())

    def _block_round(self, whole: _Stretch, at: int) -> _Stretch | None:
        """The outermost block of statements in `whole` that holds the offset: a body, or a lambda in an argument."""
        for start, mark in self._passage.outermost(*whole):
            if start < at <= self._closing.get(start, start):
                inside = _Stretch(start + 1, self._closing[start])
                return inside if mark == "{" and self._holds_statements(inside) else self._block_round(inside, at)
        return None

    def _holds_statements(self, braces: _Stretch) -> bool:
        """As opposed to initial values, of which one may be a lambda."""
        shape = self._shape(*braces).strip()
        is_list = ";" not in shape and ("," in shape or shape.startswith("["))
        return not is_list and self._text.find(";", *braces) >= 0

    def _item(self, opening: int, at: int, separator: str) -> _Stretch | None:
        """The argument, parameter or clause that holds the offset."""
        start, end = opening + 1, self._closing[opening]
        marks = [start + index for index, mark in enumerate(self._shape(start, end)) if mark == separator]
        items = (_Stretch(before + 1, after) for before, after in pairwise([opening, *marks, end]))
        return next((item for item in items if item.start <= at <= item.end), None)

    def _parameter(self, opening: int, at: int) -> Change | None:
        item = self._item(opening, at, ",")
        if item is None or UNKNOWN in self._text[item.start : item.end]:
            return None
        declarator, equals, _ = self._shape(*item).partition("=")
        name = _LAST_NAME.search(declarator.strip())
        return Change(*item, (f"{UNKNOWN} {name[1] if name else ''}{' = {}' if equals else ''}",))

    def _initial_value(self, whole: _Stretch, shape: str, at: int) -> Change | None:
        """A variable keeps its type without its value."""
        equals = _ASSIGNMENT.search(shape)
        if equals is None or _AT_COMPILE_TIME.search(shape) or "," in shape or _DEDUCED.search(shape):
            return None
        start, end = whole.start + equals.end(), whole.end - shape.endswith(";")
        return Change(start, end, (_VALUE,)) if start <= at and self._text[start:end] != _VALUE else None

    def _in_statements(self, block: _Stretch, at: int) -> Change:
        start = block.start
        while (end := self._statement_end(start, block.end)) <= at and end < block.end:
            start = end
        return self._in_statement(_Stretch(start, end), at)

    def _find_statement_end(self, start: int, limit: int) -> int:
        start = self._skip(_LABELS, start, limit)
        if start < limit and self._text[start] == "{":
            return self._closing[start] + 1
        if control := _CONTROL.match(self._text, start, limit):
            end = self._statement_end(self._closing[control.end()] + 1 if control[1] else control.end(), limit)
            otherwise = _ELSE.match(self._text, end, limit) if control[0].startswith("if") else None
            if otherwise or control[0] == "do":
                return self._statement_end(otherwise.end() if otherwise else end, limit)
            return end
        return next((at + 1 for at, mark in self._passage.outermost(start, limit) if mark == ";"), limit)

    def _in_statement(self, whole: _Stretch, at: int) -> Change:
        start = self._skip(_LABELS, *whole)
        if at < start or start == whole.end:
            return Change(*whole, (_NO_STATEMENT,))
        whole = _Stretch(start, whole.end)
        if self._text[start] == "{":
            return self._in_statements(_Stretch(start + 1, whole.end - 1), at)
        if control := _CONTROL.match(self._text, *whole):
            return self._in_control(whole, control, at) or Change(*whole, (_NO_STATEMENT,))
        shape = self._shape(*whole)
        if "{" in shape and _CLASS.search(shape.partition("{")[0]):
            return self._in_declarations(whole, at, None)
        if block := self._block_round(whole, at):
            return self._in_statements(block, at)
        cut = self._initial_value(whole, shape, at) or self._argument(whole, shape, at)
        return cut or Change(*whole, (_NO_STATEMENT,))

    def _in_control(self, whole: _Stretch, control: re.Match[str], at: int) -> Change | None:
        body = self._closing[control.end()] + 1 if control[1] else control.end()
        if at >= body:
            end = self._statement_end(body, whole.end)
            if at >= end:
                body, end = self._skip(_ELSE, end, whole.end), whole.end
            return self._in_statement(_Stretch(body, end), at)
        # Both arms of an `if constexpr` go, since one of them may not be meant to be instantiated.
        if control[1] not in ("if", "while", "switch", "for") or not (clause := self._item(control.end(), at, ";")):
            return None
        if UNKNOWN in self._text[clause.start : clause.end]:
            return None
        if control[1] != "for":
            return Change(control.end(), body, (f"(int({_VALUE}))",))
        if ";" not in self._shape(control.end() + 1, body - 1):
            return None
        is_first = clause.start == control.end() + 1
        return self._initial_value(clause, self._shape(*clause), at) if is_first else Change(*clause, (_VALUE,))

    def _argument(self, whole: _Stretch, shape: str, at: int) -> Change | None:
        """A call still instantiates its callee without one of its arguments."""
        lists = (whole.start + index for index, mark in enumerate(shape) if mark == "(")
        opening = next((start for start in lists if start < at < self._closing[start]), None)
        if opening is None or _AT_COMPILE_TIME.search(shape) or _TYPE_OPERATOR.search(self._text, whole.start, opening):
            return None
        item = self._item(opening, at, ",")
        return Change(*item, (_VALUE,)) if item and self._text[item.start : item.end] != _VALUE else None


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])
