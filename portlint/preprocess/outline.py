"""A file split into top-level declarations by its brackets, without a parse."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby

from portlint import limits
from portlint.errors import LimitExceeded
from portlint.preprocess.lexer import bulk, words_in
from portlint.preprocess.nesting import Nesting
from portlint.preprocess.source import ELSE, ENDIF, IF, Arm, SourceFile

_AT_TOP = re.compile(r"[{}();\x01-\x03]")
_IN_BODY = re.compile(r"[{}\x01-\x03]")
# In a file that leaves a bracket open, the first column tells where a declaration ends or the next one starts.
_BY_LAYOUT = re.compile(r"\n(?:\}(?=[ \t]*\n)|(?=(?:template\s*<[^;{}]{0,400}?|(?:\w+ ){0,3})__(global|device)__))")
_VISIBLE = re.compile(r"[^\s\x01-\x03]", re.ASCII)
_BRACKET_MACRO = re.compile(r"\w*(?:NAMESPACE|_BEGIN|_END|BEGIN_|END_|_PUSH|_POP)\w*(?:\([^()]*\))?[ \t]*\n")
_OPENS_SCOPE = re.compile(r'(?:\bnamespace\b\s*([\w:]*)[\w\s]*(?:\([^{};=]*\)\s*)?|\bextern\s*"[^"]*"\s*)\Z')
_MACRO_CALL = re.compile(r"[A-Z][A-Z0-9_]+\s*\(")
_LINE_END = re.compile(r"[ \t]*+(?:\n|\Z)(?!\s*+try\s*+\{)")
_HANDLER = re.compile(r"\s*+catch\s*+\(")  # of a function whose body is a `try` block
_TEMPLATE_HEAD = re.compile(r"\btemplate\s*<(?>[^<>]++|<(?>[^<>]++|<[^<>]*+>)*+>)*+>")
_ANGLES = re.compile(r"<[^<>]*>")
_PARENTHESES = re.compile(r"\([^()]*\)")
_DECLARED = re.compile(r"\b([A-Za-z_]\w*+)\s*+(?=[@(=\[;,{]|:(?!:)|final\b|__attribute__|\Z)")
_BASES = re.compile(r":(?<!::)(?!:)")  # of a class, or the initialisers of a constructor
_UNQUALIFIED = re.compile(r"\b[A-Za-z_]\w*+(?!\s*::)", re.ASCII)
_RESULT = re.compile(r"(\b\w+\b|\*)\s*\b\w+\s*@[^@]*\Z")
_DEVICE_CODE = re.compile(r"__(?:global|device|shared)__|__sync|DEVICE\s|threadIdx")
_MAY_BE_MARKED = re.compile(r"\b(?:[A-Z][A-Z0-9_]+|_\w+|constexpr)\b")
_STATEMENT = re.compile(r"(?:if|else|for|while|do|switch|return)\b|__sync(?:threads|warp)\s*\(")
_ONLY_AT_TOP = re.compile(r"__(?:global|device|constant)__|\A(?:template|extern)\b(?!\s+__shared__)|\boperator\b")
_INSTANTIATION = re.compile(r"(?:extern)?\s*+template\s++(?!<)")
_RECORD = re.compile(r"\b(?:struct|class|union|enum|typedef)\b")
_LONGEST_HEAD = 2000  # characters that are read of it at each such place
_NOT_NAMES = frozenset(
    {"__attribute__", "__launch_bounds__", "__align__", "alignas", "const", "static_assert", "decltype", "noexcept"}
    | {"bool", "char", "short", "int", "long", "unsigned", "float", "double", "void", "auto", "operator", "sizeof"}
    | {"struct", "class", "enum", "union", "typename", "template", "return", "if", "for", "while", "true", "false"}
)


class Declaration:
    def __init__(self, source: SourceFile, start: int, end: int, head_end: int, namespace: tuple[str, ...]) -> None:
        self.source = source
        self.start = start
        self.end = end
        self.namespace = namespace
        self.head = source.code[start:head_end]  # up to its body
        self.has_body = head_end < end
        self.shape = shape = _outermost(self.head)
        self.is_record = (
            self.has_body and _RECORD.search(shape) is not None and not shape.rstrip().endswith(("@", "const"))
        )
        self.is_prototype = not self.has_body and "@" in shape and "=" not in shape and "typedef" not in shape
        self.names = self._declared_names()  # more than it declares, at times: a parse decides
        self.is_prototype &= not _MACRO_CALL.match(self.head)
        self.is_instantiation = _INSTANTIATION.match(self.head) is not None
        self.whole = self
        self.is_fragment = False  # statements with no function round them
        self.abridged: Declaration | None = None  # see classes.py
        self.left_out: dict[int, Declaration] = {}  # the bodies that its text lacks, by their ends

    def _declared_names(self) -> list[str]:
        head, code = self.shape, self.source.code
        if _MACRO_CALL.match(self.head) and head.count("@") == 1 and head.rstrip("; \n").endswith("@"):
            return list(dict.fromkeys(_UNQUALIFIED.findall(self.head)[1:3]))
        if self.has_body and (colon := _BASES.search(head)):
            head = head[: colon.start()]
        names = _DECLARED.findall(head.partition("=")[0] if "," not in head else head)
        if self.has_body and _RECORD.search(head):
            rest = self.start + len(self.head) if "enum" in head else code.rfind("}", self.start, self.end)
            names += _DECLARED.findall(code[rest : self.end].replace("}", ";"))
        return [name for name in dict.fromkeys(names) if name not in _NOT_NAMES]

    @property
    def text(self) -> str:
        return self.source.code[self.start : self.end]

    @cached_property
    def signature(self) -> Declaration:
        """A function's head alone, for those who only name it."""
        end = self.start + len(self.head)
        if self.source.arm_at(end) is not self.arms[0]:
            return self
        signature = Declaration(self.source, self.start, end, end, self.namespace)
        signature.whole = self
        return signature

    @cached_property
    def bulk(self) -> int:
        return bulk(self.text)

    @cached_property
    def is_host_function(self) -> bool:
        return self.result is not None and not _DEVICE_CODE.search(self.text)

    @cached_property
    def is_plainly_for_the_host(self) -> bool:
        """No macro in its head could mark it for the device."""
        return self.result is not None and not _MAY_BE_MARKED.search(self.shape) and self.is_host_function

    @cached_property
    def result(self) -> str | None:
        """The last word of a function's return type, or `*`. None where the head does not show it."""
        found = _RESULT.search(self.shape) if self.has_body or self.is_prototype else None
        return found[1] if found and not self.is_record else None

    @cached_property
    def arms(self) -> list[Arm]:
        """The arm in which it starts, then those that start inside it."""
        return [self.source.arm_at(self.start), *self.source.arms_starting(self.start, self.end)]

    @property
    def lies_in_one_arm(self) -> bool:
        return len(self.arms) == 1 and self.end <= self.arms[0].end

    @cached_property
    def _definitions(self) -> list[int]:
        offsets = self.source.definition_offsets
        return [self.start, *offsets[bisect_right(offsets, self.start) : bisect_right(offsets, self.end)]]

    def epoch(self, offset: int) -> int:
        """The first offset inside it at which the same macros hold as at `offset`."""
        return self._definitions[bisect_right(self._definitions, offset) - 1]

    @cached_property
    def words(self) -> frozenset[str]:
        """Its identifiers, and those of the conditions inside it."""
        words = words_in(self.text)
        return words.union(*(arm.words for arm in self.arms[1:])) if len(self.arms) > 1 else words


def is_class_head(head: str) -> bool:
    shape = _outermost(head)
    return _RECORD.search(shape) is not None and not shape.rstrip().endswith(("@", "const"))


def _outermost(head: str) -> str:
    """The head without template brackets, and with `@` for each pair of round ones."""
    if "<" in head:
        head = _TEMPLATE_HEAD.sub("", head)
    for pattern, mark in ((_PARENTHESES, "@"), (_ANGLES, "")):
        for _ in range(8):
            head, found = pattern.subn(mark, head)
            if not found:
                break
    return head


def _with_fragments(declarations: list[Declaration]) -> Iterator[Declaration]:
    """Statements outside any function are put together again, with the variables that stand among them."""
    done = 0
    for is_loose, group in groupby(declarations, _may_be_a_statement):
        run, earliest = list(group), done
        done = run[-1].end
        if not is_loose or not any(_STATEMENT.match(each.head) for each in run):
            yield from run
            continue
        # It starts at the `#if` of each arm that ends before it does, so that a view can leave that arm out.
        tests = (arm.siblings[0].start for arm in run[0].arms[0].enclosing() if arm.end < done)
        start = min([run[0].start, *(offset for offset in tests if offset >= earliest)])
        fragment = Declaration(run[0].source, start, done, start, run[0].namespace)
        fragment.is_fragment = True
        yield fragment


def _may_be_a_statement(declaration: Declaration) -> bool:
    if _STATEMENT.match(declaration.head):
        return True
    is_definition = declaration.is_record or (declaration.result is not None and declaration.has_body)
    return not is_definition and not _ONLY_AT_TOP.search(declaration.head)


class Outline:
    def __init__(self, source: SourceFile) -> None:
        self._source = source
        self._code = source.code
        self.declarations: list[Declaration] = []
        self._closed_by_force = False
        if not self._split(()):
            self._split(_BY_LAYOUT.finditer(self._code))
        if any(_STATEMENT.match(declaration.head) for declaration in self.declarations):
            self.declarations = list(_with_fragments(self.declarations))

    def at(self, offset: int) -> Declaration | None:
        index = bisect_right(self.declarations, offset, key=lambda declaration: declaration.start) - 1
        return self.declarations[index] if index >= 0 and offset < self.declarations[index].end else None

    def _split(self, hints: Iterable[re.Match[str]]) -> bool:
        """Returns whether every bracket was closed."""
        self.declarations = []
        self._braces = self._parentheses = 0
        self._scopes: tuple[str, ...] = ()
        self._nesting = Nesting[tuple[int, int, tuple[str, ...]]](self._source)
        self._start = self._head_end = 0
        self._ends_with_conditional = False
        self._begin(at := 0)
        for hint in hints:
            self._count(at, at := hint.end())
            self._cut_off(at, before_kernel=hint[1] == "global")
        self._count(at, len(self._code))
        self._nesting = Nesting(self._source)  # the end of the file closes every conditional
        self._finish(len(self._code))
        return not (self._braces or self._parentheses or self._scopes or self._closed_by_force)

    def _cut_off(self, at: int, before_kernel: bool) -> None:
        """Ends a declaration that is still open. The members of a class may well stand in the first column."""
        if not (self._braces or self._parentheses) or self._nesting.innermost > self._start:
            return
        if before_kernel or not is_class_head(self._code[self._start : self._head_end or at][:_LONGEST_HEAD]):
            self._braces = self._parentheses = 0
            self._finish(at)

    def _count(self, at: int, end: int) -> None:
        while match := (_IN_BODY if self._braces else _AT_TOP).search(self._code, at, end):
            mark, at = match[0], match.end()
            if mark == "{":
                self._open_brace(at)
            elif mark == "}":
                self._close_brace(at)
            elif mark in "()":
                self._parenthesis(mark, at)
            elif mark != ";":
                self._conditional(mark, at)
            elif not self._parentheses:
                self._finish(at)

    def _begin(self, at: int) -> None:
        while (visible := _VISIBLE.search(self._code, at)) and (
            macro := _BRACKET_MACRO.match(self._code, visible.start())
        ):
            at = macro.end()
        self._start = visible.start() if visible else len(self._code)
        self._head_end = 0

    def _finish(self, end: int) -> None:
        if end <= self._start:
            return
        self._ends_with_conditional = self._nesting.innermost > self._start
        if self._ends_with_conditional:
            return
        if end - self._start > 1:
            namespace = tuple(part for scope in self._scopes for part in scope.split("::") if part)
            self.declarations.append(Declaration(self._source, self._start, end, self._head_end or end, namespace))
        self._begin(end)

    def _following(self, at: int) -> str:
        visible = _VISIBLE.search(self._code, at)
        return visible[0] if visible else "\0"

    def _open_brace(self, at: int) -> None:
        if not self._braces and not self._parentheses:
            if scope := _OPENS_SCOPE.search(self._code, max(self._start, at - 200), at - 1):
                self._scopes += (scope[1] or "",)
                if len(self._scopes) > limits.NESTING:
                    raise LimitExceeded(f"namespaces go deeper than the nesting limit of {limits.NESTING}")
                return self._begin(at)
            self._head_end = self._head_end or at - 1
        self._braces += 1
        return None

    def _close_brace(self, at: int) -> None:
        if not self._braces:
            self._finish(at - 1)
            self._closed_by_force |= self._parentheses > 0
            self._scopes, self._parentheses = self._scopes[:-1], 0
            return self._begin(at)
        self._braces -= 1
        if self._braces or self._parentheses or self._following(at) in ";,{=.(" or _HANDLER.match(self._code, at):
            return None
        head = self._code[self._start : self._head_end]
        names_follow = ";" in self._code[at : at + 200] and _RECORD.search(head) and is_class_head(head)
        return None if names_follow else self._finish(at)

    def _parenthesis(self, mark: str, at: int) -> None:
        self._parentheses = max(0, self._parentheses + (1 if mark == "(" else -1))
        ends_macro_call = mark == ")" and not self._parentheses and _MACRO_CALL.match(self._code, self._start)
        if not ends_macro_call or self._head_end:
            return
        if self._following(at) not in ";{(:=," and _LINE_END.match(self._code, at):
            self._finish(at)

    def _conditional(self, mark: str, at: int) -> None:
        state = (self._braces, self._parentheses, self._scopes)
        if mark == IF:
            self._nesting.begin(at - 1, state)
        elif mark == ELSE:
            self._braces, self._parentheses, self._scopes = self._nesting.next_arm(state)
        elif mark == ENDIF:
            self._braces, self._parentheses, self._scopes = self._nesting.end(state)
            if self._ends_with_conditional and not self._braces and not self._parentheses:
                self._finish(at)
