"""One file's directives, as a tree of `#if` arms. Nothing here depends on a target."""

from __future__ import annotations

import os
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from portlint import limits
from portlint.errors import LimitExceeded
from portlint.knowledge.macros import KEYWORDS, is_api_rename
from portlint.preprocess.lexer import IDENTIFIER, clean, integer, show, words_in
from portlint.preprocess.macros import Macro, Token
from portlint.sources.comments import comments_in
from portlint.sources.span import Span

# In `SourceFile.code` these stand where a conditional directive was, so that braces can be matched arm by arm.
IF, ELSE, ENDIF = "\x01", "\x02", "\x03"

_DIRECTIVE = re.compile(r"\n[ \t]*(#)[ \t]*(\w*)[ \t]*([^\n]*)")
_JINJA_SUFFIXES = (".jinja", ".jinja2", ".j2")
_WORDS_AS_ONE = bytes(ord("w" if chr(code).isalnum() or chr(code) in "_'" else " ") for code in range(256))
_LONG_NUMBER = re.compile(rf"\d(?<!\w\d)[\w']{{{limits.CONSTANT_DIGITS}}}", re.ASCII)


def _has_a_long_number(code: str) -> bool:
    """The search for any long word is far quicker."""
    has_a_long_word = b"w" * limits.CONSTANT_DIGITS in code.encode("latin-1").translate(_WORDS_AS_ONE)
    return has_a_long_word and _LONG_NUMBER.search(code) is not None


class Outcome(NamedTuple):
    """What a condition comes to with certain macros."""

    consulted: tuple[tuple[str, Macro | None], ...]
    tokens: list[Token]
    taken: bool


@dataclass(eq=False, slots=True)
class Arm:
    """One branch of a conditional. Arm 0 is the whole file."""

    source: SourceFile
    index: int
    parent: Arm | None
    siblings: list[Arm]  # all arms of its conditional, itself included
    keyword: str
    condition: str
    condition_start: int
    start: int  # of its directive
    body_start: int
    end: int
    items: list[Item] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    words: tuple[str, ...] = ()  # of its condition

    def __post_init__(self) -> None:
        self.words = tuple(word for word in dict.fromkeys(IDENTIFIER.findall(self.condition)) if word != "defined")

    def enclosing(self) -> Iterator[Arm]:
        """This arm and those round it, without the file's own."""
        arm = self
        while arm.parent is not None:
            yield arm
            arm = arm.parent

    def deciders(self) -> Iterator[Arm]:
        """The arms whose conditions decide whether this one is taken."""
        for arm in self.enclosing():
            yield from arm.siblings[: arm.siblings.index(arm) + 1]

    def is_negated(self, name: str) -> bool:
        return self.keyword.endswith("ndef") or bool(re.search(rf"!\s*(defined)?[\s(]*{name}\b", self.condition))

    def wanted_value(self, name: str) -> int:
        """One with which the macro passes its test in the condition."""
        comparison = re.search(rf"\b{name}\s*(==|>=|>)\s*(\d\w*)", self.condition)
        return (integer(comparison[2]) or 0) + (comparison[1] == ">") if comparison else 1

    @property
    def body(self) -> str:
        return self.source.code[self.body_start : self.end]

    @property
    def span(self) -> Span:
        return self.source.span(self.start, self.condition_start + len(self.condition))


@dataclass(eq=False, slots=True)
class Definition:
    """A `#define`, or an `#undef` where `macro` is None."""

    name: str
    macro: Macro | None
    arm: Arm
    offset: int


@dataclass(eq=False, slots=True)
class Include:
    written: str  # with its quotes or brackets, or a macro that gives them
    arm: Arm
    offset: int

    @property
    def span(self) -> Span:
        return self.arm.source.span(self.offset, self.offset + len(self.written))


@dataclass(eq=False, slots=True)
class Error:
    arm: Arm
    offset: int


Item = Definition | Include | Error | list[Arm]


class SourceFile:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.folder = os.path.dirname(path)
        self.text = text
        self.arms = [Arm(self, 0, None, [], "else", "", 0, 0, 0, len(text))]
        self.definitions: list[Definition] = []
        self.includes: list[Include] = []
        self.once = False
        self.picked_from_macros: dict[object, frozenset[str]] = {}  # words, by the function that picked them
        if _has_a_long_number(cleaned := clean(text, path.endswith(_JINJA_SUFFIXES))):
            raise LimitExceeded(f"a number is longer than the constant size limit of {limits.CONSTANT_DIGITS} digits")
        self.code = self._take_directives(cleaned)

    def _take_directives(self, text: str) -> str:
        pieces, copied, arm, depth = list[str](), 0, self.arms[0], 0
        # The newline in front lets the pattern start with a literal, which is several times faster than `^`.
        for match in _DIRECTIVE.finditer("\n" + text):
            start, end, keyword = match.start(1) - 1, match.end() - 1, match[2]
            rest, rest_start, mark = match[3].rstrip(), match.start(3) - 1, " "
            if keyword in ("if", "ifdef", "ifndef"):
                if (depth := depth + 1) > limits.NESTING:
                    raise LimitExceeded(f"conditionals go deeper than the nesting limit of {limits.NESTING}")
                arm.items.append(siblings := list[Arm]())
                arm, mark = self._open(arm, siblings, keyword, rest, rest_start, start, end), IF
            elif keyword in ("elif", "else", "elifdef", "elifndef") and arm.parent:
                arm.end = start
                rest = "" if keyword == "else" else rest
                arm, mark = self._open(arm.parent, arm.siblings, keyword, rest, rest_start, start, end), ELSE
            elif keyword == "endif" and arm.parent:
                arm.end = start
                arm, mark, depth = arm.parent, ENDIF, depth - 1
            else:
                self._add(arm, keyword, rest, rest_start)
            pieces += (text[copied:start], mark.ljust(end - start))
            copied = end
        return "".join([*pieces, text[copied:]])

    def _open(self, parent: Arm, siblings: list[Arm], keyword: str, test: str, at: int, start: int, end: int) -> Arm:
        arm = Arm(self, len(self.arms), parent, siblings, keyword, test, at, start, end, len(self.text))
        self.arms.append(arm)
        siblings.append(arm)
        return arm

    def _add(self, arm: Arm, keyword: str, rest: str, offset: int) -> None:
        if keyword in ("define", "undef") and (name := IDENTIFIER.match(rest)):
            if is_api_rename(rest) or name[0] in KEYWORDS:
                return
            macro = Macro(name[0], rest[name.end() :], self, offset) if keyword == "define" else None
            self.definitions.append(Definition(name[0], macro, arm, offset))
            arm.items.append(self.definitions[-1])
        elif keyword in ("include", "include_next") and rest:
            written, spelt = show(rest), self.text[offset : offset + len(rest)]
            if not spelt.isascii():  # cleaning has turned those letters into `_`
                written = "".join(old if new == "_" else new for old, new in zip(spelt, written, strict=True))
            self.includes.append(Include(written, arm, offset))
            arm.items.append(self.includes[-1])
        elif keyword == "error":
            arm.items.append(Error(arm, offset))
        elif keyword == "pragma" and rest == "once":
            self.once = True

    @cached_property
    def guard(self) -> str | None:
        """The macro of an include guard that spans the file."""
        items = self.arms[0].items
        if len(items) != 1 or not isinstance(items[0], list) or len(items[0]) != 1:
            return None
        arm = items[0][0]
        first = arm.items[0] if arm.items else None
        negated = arm.keyword == "ifndef" or arm.condition.startswith("!")
        outside = self.code[: arm.start] + self.code[arm.end + 1 :]
        if negated and isinstance(first, Definition) and arm.words == (first.name,) and not outside.strip():
            return first.name
        return None

    @cached_property
    def open_comment(self) -> int | None:
        """The start of a comment that is never closed."""
        if self.text.rfind("/*") <= self.text.rfind("*/"):
            return None
        last = max(comments_in(self.text), default=None)
        return last.start if last and last.text.startswith("/*") and not last.text.endswith("*/") else None

    @cached_property
    def mentions_hip(self) -> bool:
        """A file that names HIP's compiler is compiled as it stands, not translated."""
        return any(word in ("__HIPCC__", "__HIP__") for arm in self.arms for word in arm.words)

    @cached_property
    def macro_words(self) -> frozenset[str]:
        """Of the bodies of its macros."""
        return words_in(" ".join([each.macro.text for each in self.definitions if each.macro]))

    @cached_property
    def definition_offsets(self) -> list[int]:
        """The first offset at which each `#define` or `#undef` holds."""
        return [definition.offset + 1 for definition in self.definitions]

    @cached_property
    def _arm_starts(self) -> list[int]:
        return [arm.start for arm in self.arms]

    def arm_at(self, offset: int) -> Arm:
        arm = self.arms[bisect_right(self._arm_starts, offset) - 1]
        while arm.parent and arm.end <= offset:
            arm = arm.parent
        return arm

    def arms_starting(self, start: int, end: int) -> list[Arm]:
        return self.arms[bisect_right(self._arm_starts, start) : bisect_right(self._arm_starts, end - 1)]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def offset_of(self, span: Span) -> int:
        return self._line_starts[span.line - 1] + span.column - 1

    def span(self, start: int, end: int) -> Span:
        starts = self._line_starts
        line, end_line = bisect_right(starts, start), bisect_right(starts, max(start, end - 1))
        return Span(self.path, line, start - starts[line - 1] + 1, end_line, end - starts[end_line - 1] + 1)


def defining_arm(macro: Macro) -> Arm | None:
    """None for a macro of the compiler or the command line."""
    return macro.source.arm_at(macro.offset) if isinstance(macro.source, SourceFile) else None
