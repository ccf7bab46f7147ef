"""A declaration as some configs see it: expanded text, and a map back to what the user wrote."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Set
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from portlint.preprocess.expand import Expander
from portlint.preprocess.lexer import IDENTIFIER, TOKEN, show, words_in
from portlint.preprocess.macros import Macro, OpaqueMacro, Token, Use
from portlint.preprocess.outline import Declaration
from portlint.preprocess.source import ELSE, ENDIF, IF, Arm, defining_arm
from portlint.sources.span import Span

_WORD_CHARACTER = re.compile(r"[\w$]", re.ASCII)
_NUMBER_SO_FAR = re.compile(r"(?<![\w$])\d[\w.']*\Z", re.ASCII)
_FEW_NAMES = 40  # a search for each is quicker than one pass over all words


class Spelling(NamedTuple):
    """A token inside a `#define`."""

    macro: Macro
    span: Span


class View:
    __deletable__ = ("_expander", "_lookup")  # for mypyc

    def __init__(
        self,
        declaration: Declaration,
        taken: tuple[bool, ...],
        names: frozenset[str],
        lookup: Callable[[str, int], Macro | None],
    ) -> None:
        """`taken` says which of the declaration's arms are taken; `lookup` gives a name's macro at an offset."""
        self.declaration = declaration
        self.source = declaration.source
        self.taken = taken
        self.macros: dict[tuple[str, int], Macro | None] = {}  # every look-up made, with its answer
        self._lookup = lookup
        self._starts: list[int] = []
        self._origins: list[int | Token] = []  # a source offset for text that is copied, or one token
        self._at = 0
        self._expander = Expander(names, self._look_up, on_host=declaration.is_host_function)
        self.text = self._expand(self._taken_text(), names & declaration.words)
        self.is_expanded = bool(self._expander.uses)
        self.tokens_made = self._expander.produced
        self.over_budget: list[Use] = self._expander.over_budget
        mentioned = declaration.words.union(*[macro.words for macro in {use.macro for use in self._expander.uses}])
        self.plain_words = mentioned - names
        del self._lookup, self._expander

    @cached_property
    def words(self) -> frozenset[str]:
        if not self.is_expanded and all(self.taken):
            return self.declaration.words
        return words_in(self.text)

    def _look_up(self, name: str) -> Macro | None:
        key = (name, self._at)
        if key not in self.macros:
            self.macros[key] = self._lookup(name, self._at)
        macro = self.macros[key]
        return None if isinstance(macro, OpaqueMacro) else macro

    def _taken_text(self) -> str:
        declaration, text, base = self.declaration, self.declaration.text, self.declaration.start
        if declaration.lies_in_one_arm:
            return text
        pieces, copied = list[str](), 0
        for arm, taken in zip(declaration.arms, self.taken, strict=True):
            start, end = max(arm.start - base, copied), min(arm.end - base, len(text))
            if not taken and start < end:
                pieces += (text[copied:start], " " * (end - start))
                copied = end
        return _unmarked("".join([*pieces, text[copied:]]))

    def _expand(self, text: str, macro_names: Set[str]) -> str:
        base = self.declaration.start
        pieces: list[str] = []
        length = copied = cursor = 0

        def more(only_bracket: bool) -> Token | None:
            nonlocal cursor
            match = TOKEN.match(text, cursor)
            if match is None or (only_bracket and match[2] != "("):
                return None
            cursor = match.end()
            return (match[2], bool(match[1]), base + match.start(2), None, False)

        def emit(piece: str, origin: int) -> None:
            nonlocal length
            self._starts.append(length)
            self._origins.append(origin)
            pieces.append(piece)
            length += len(piece)

        for start, name in _places(text, macro_names):
            self._at = self.declaration.epoch(base + start)
            if start < copied or self._look_up(name) is None:
                continue
            emit(text[copied:start] + " ", base + copied)
            cursor = start + len(name)
            tokens = self._expander.expand([(name, False, base + start, None, False)], more)
            spelt = [token[0] + " " for token in tokens]
            self._starts += accumulate(map(len, spelt), initial=length)
            self._origins += tokens
            pieces += spelt
            length = self._starts.pop()
            copied = cursor
        emit(text[copied:], base + copied)
        return "".join(pieces)

    def _origin(self, offset: int) -> tuple[int | Token, int]:
        index = bisect_right(self._starts, offset) - 1
        return self._origins[index], offset - self._starts[index]

    def _extent(self, offset: int) -> tuple[int, int]:
        """The source text that gave the character at `offset`: itself, its token, or the macro call."""
        origin, within = self._origin(offset)
        if isinstance(origin, int):
            return origin + within, origin + within + 1
        first = last = origin
        while first[3] is not None:
            first = first[3].name
        while last[3] is not None:
            last = last[3].last
        return first[2], last[2] + len(last[0])

    def source_range(self, start: int, end: int) -> tuple[int, int]:
        first, last = self._extent(start), self._extent(max(start, end - 1))
        return first[0], min(max(first[1], last[1]), len(self.source.text))

    def span(self, start: int, end: int) -> Span:
        return self.source.span(*self.source_range(start, end))

    def written(self, start: int, end: int) -> str:
        """The text that the user wrote, on one line and without comments."""
        first, last = self.source_range(start, end)
        return " ".join(show(_unmarked(self.source.code[first:last])).split())

    def is_verbatim(self, start: int, end: int) -> bool:
        """Whether the user wrote both ends of this text here, so that a fix may edit it."""
        return self.use_at(start) is None and self.use_at(max(start, end - 1)) is None

    def use_at(self, offset: int) -> Use | None:
        """The expansion of the macro that spells the token at `offset`."""
        origin = self._origin(offset)[0]
        return None if isinstance(origin, int) else origin[3]

    def spellings(self, offset: int) -> list[Spelling]:
        """The way from a token to the user's text: where it is spelt, then each macro that passed it on."""
        origin, found = self._origin(offset)[0], []
        while not isinstance(origin, int) and (use := origin[3]) is not None:
            if span := use.macro.spelling(origin[2], len(origin[0])):
                found.append(Spelling(use.macro, span))
            origin = use.name
        return found

    def arm_at(self, offset: int) -> Arm:
        """The arm in which the token at `offset` is spelt."""
        if not self.is_expanded and self.declaration.lies_in_one_arm:
            return self.declaration.arms[0]
        use = self.use_at(offset)
        if use and (arm := defining_arm(use.macro)):
            return arm
        return self.source.arm_at(self._extent(offset)[0])


def _unmarked(code: str) -> str:
    return code.replace(IF, " ").replace(ELSE, " ").replace(ENDIF, " ")


def _places(text: str, names: Set[str]) -> list[tuple[int, str]]:
    """Where the names stand as tokens, in order."""
    if len(names) > _FEW_NAMES:
        found = [(word.start(), word[0]) for word in IDENTIFIER.finditer(text) if word[0] in names]
    else:
        found = []
        for name in names:
            at = text.find(name)
            while at >= 0:
                found.append((at, name))
                at = text.find(name, at + len(name))
    return sorted(place for place in found if _is_token(text, *place))


def _is_token(text: str, start: int, name: str) -> bool:
    """As opposed to a part of a longer name, of `1.f` or of `L"wide"`."""
    end = start + len(name)
    if _WORD_CHARACTER.match(text, end) or (start and _WORD_CHARACTER.match(text, start - 1)):
        return False
    if start and text[start - 1] in ".'":
        return not _NUMBER_SO_FAR.search(text, max(0, start - 40), start)
    return name not in ("L", "u", "U", "u8") or not text.startswith(("'", '"'), end)
