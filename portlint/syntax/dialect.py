"""CUDA and HIP turned into C++ that tree-sitter reads without ambiguity, with every offset kept.

The parser only finds the structure. Lowering reads operators and keywords from the view, so they may be disguised here.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from portlint.preprocess.lexer import blank, show
from portlint.preprocess.view import View

_DROPPED = frozenset(
    {"__global__", "__device__", "__host__", "__forceinline__", "__forceinline", "__noinline__", "__inline__"}
    | {"__constant__", "__managed__", "__grid_constant__", "__restrict__", "__restrict", "__extension__"}
)
_DROPPED_WITH_ARGUMENTS = frozenset({"__launch_bounds__", "__cluster_dims__", "__maxnreg__", "__declspec"})
_DISGUISED = {"__shared__": "register  ", "__align__": "alignas  ", "__volatile__": "volatile    "}
_ASM = frozenset({"asm", "__asm", "__asm__"})
_KEYWORD = re.compile("(?:{})\\b".format("|".join(sorted(_DROPPED | _DROPPED_WITH_ARGUMENTS | set(_DISGUISED)))))
_ASM_HEAD = re.compile(r"\b(?:asm|__asm|__asm__)\b(?:\s*(?:volatile|__volatile__|inline|goto)\b)*\s*\(")
_ASM_OPERAND = re.compile(r'"([^"]*)"\s*\(')
_LAUNCH = re.compile(r"(<<\s*<|<\s+<<)((?:[^;<]|<(?!<\s*<|\s+<<))*?)(>\s*>\s*>)(?=\s*\()")
_ROUND = re.compile(r"[()]")
_STRING = re.compile(r'"([^"]*)"')
_SECTION = re.compile(r"::?|[()]")
# `(n) - 1` would be read as a cast of -1.
_BRACKETED_NAME = re.compile(r"\(\s*([A-Za-z_]\w*)\s*\)(?=\s*(?:[-+](?![-+>])|[*&]\s|&&))")
_TYPE_NAME = re.compile(
    r"\w+_t|T|\w*[Tt]ype\w*|u?int\d*|unsigned|long|short|u?char|float\d*|double|half\d*|bool|void|ulong|[ui]\d+"
)
# `i < n >> 1` and `a < b && c > (d)` would be read as templates.
_LESS_THAN = re.compile(r"<(?<=[\w\s]<)(?=[^<>;{}=(),]*(?:(?:&&|\|\|)[^<>;{},]*[^-]>\s*\((?!\s*\))|>>\s*\d))")
# An unknown macro on a line of its own would be read as the type in a declaration of the call or assignment below.
_LINES_OF_MACROS = re.compile(
    r"\n[ \t]*+(?>[A-Z][A-Z0-9]*+_[A-Z0-9_]++[ \t]*+\n\s*+){1,8}+(?=[a-z_]\w*+\s*+(?:=|\([^;{}]{0,400}?\)\s*+;))"
)
# `typename A::B(x)` as an expression, `extern template`, and `template struct A<B>;`, each by its first word.
_UNKNOWN_TO_GRAMMAR = {
    "typename": re.compile(r"typename(?<!\wtypename)(?=\s+(?:::|\w+\s*(?:::|<)))"),
    "extern": re.compile(r"extern(?=\s+template\b)"),
    "template": re.compile(r"template\s+(?:struct|class)\b[^;{]*"),
}
_TYPE_ATTRIBUTE = re.compile(r"__attribute__\s*\(\s*\(\s*_*(?:ext_vector_type|vector_size|address_space)")
_NAMELESS_ENUM_BASE = re.compile(r"enum\s*+(:(?!:)[\w\s:]{1,200}+)\{")
_OPERATOR = re.compile(r"operator\b\s*+(?:(\(\s*\)|\[\s*\])|[-+*/%&|^~!=<>]{1,3}|[\w\s:*&]{1,80}+)(?=\s*[(<])")
# No valid code has so many infix operators without an operand, and the parser's recovery takes quadratic time.
# The first stands outside the group, which lets the search skip ahead to it.
_LONG_RUN = 64
_INFIX = r"[<^|/%=,.:?][-+*&!~>\s]*+"  # with the signs after it that valid code may repeat
_RUN_OF_OPERATORS = re.compile(rf"{_INFIX}(?>{_INFIX}){{{_LONG_RUN - 1},}}+")
_INFIX_AS_ONE = bytes.maketrans(b"<^|/%=,.:?", b"?" * 10)
# Libraries overload `->*` to take a lambda or a number. Before a name it is left to the disguises.
_OVERLOADED_ARROW = re.compile(r"->\*(?=\s*+[\[\d])")
_MEMBER_ACCESS = re.compile(r"(?:\.|->)\s*(?:template\s+)?\Z")


class AsmText(NamedTuple):
    template: str | None
    constraints: list[str]


class Dialect:
    def __init__(self, view: View) -> None:
        self.assembly: dict[int, AsmText] = {}  # by the offset of the keyword
        self.launch_bounds: list[tuple[int, int]] = []
        self.enum_bases: dict[int, int] = {}  # where the type of a nameless enum starts, by the offset of its body
        self._text = view.text
        self._is_fragment = view.declaration.is_fragment
        self._edits: list[tuple[int, str]] = []
        if "__" in self._text:
            self._keywords()
        if "<<" in self._text:
            self._launches()
        if not _ASM.isdisjoint(view.words):
            self._assembly()
        self._ambiguities()
        self._beyond_the_grammar(view.words)
        self.cpp = bytearray(self._text.encode("ascii", "replace"))
        for at, text in self._edits:
            self.cpp[at : at + len(text)] = text.encode()

    def _keywords(self) -> None:
        for match in _KEYWORD.finditer(self._text):
            word, (start, end) = match[0], match.span()
            if start and self._text[start - 1].isalnum():
                continue
            if word in _DROPPED_WITH_ARGUMENTS:
                end = closing_bracket(self._text, end)
            if word == "__launch_bounds__":
                self.launch_bounds.append((start, end))
            self._edits.append((start, _DISGUISED.get(word) or " " * (end - start)))

    def _launches(self) -> None:
        for match in _LAUNCH.finditer(self._text):
            self._edits += [(match.start(1), "(".ljust(len(match[1]))), (match.start(3), ")".rjust(len(match[3])))]

    def _assembly(self) -> None:
        """`asm volatile("..." : "=r"(a) : "r"(b))` becomes the call `ASM((a), (b))`."""
        text = self._text
        for head in _ASM_HEAD.finditer(text):
            end = closing_bracket(text, head.end() - 1)
            statement = text[max(text.rfind(mark, 0, head.start()) for mark in ";{}") + 1 : head.start()]
            in_body = self._is_fragment or 0 <= text.find("{") < head.start()
            if not in_body or "register" in statement.split():  # it names a symbol
                self._edits.append((head.start(), " " * (end - head.start())))
                continue
            template_end = _first_colon(text, head.end(), end - 1)
            self._edits += [(head.start(), "ASM(".ljust(end - 1 - head.start()))]
            constraints: list[str] = []
            for constraint, start, stop in self._operands(template_end, end - 1):
                self._edits.append((start - 1, ("," if constraints else " ") + text[start:stop].replace('"', " ")))
                constraints.append(constraint)
            self.assembly[head.start()] = AsmText(_instructions(text[head.end() : template_end]), constraints)

    def _operands(self, start: int, end: int) -> Iterator[tuple[str, int, int]]:
        while operand := _ASM_OPERAND.search(self._text, start, end):
            start = min(closing_bracket(self._text, operand.end() - 1), end)
            if self._text[operand.end() : start].isascii():
                yield show(operand[1]), operand.end() - 1, start

    def _ambiguities(self) -> None:
        text = self._text
        for match in _BRACKETED_NAME.finditer(text):
            before = text[max(0, match.start() - 12) : match.start()].rstrip()
            is_call = (before[-1:].isalnum() or before[-1:] in "_>]).") and not before.endswith("return")
            if not is_call and not _TYPE_NAME.fullmatch(match[1]):
                self._edits += [(match.start(), " "), (match.end() - 1, " ")]
        for match in _LINES_OF_MACROS.finditer(text):
            if text[max(0, match.start() - 400) : match.start()].rstrip().endswith((";", "{", "}")):
                self._edits.append((match.start(), blank(match)))
        if ">" in text:
            self._edits += [
                (match.start(), ">") for match in _LESS_THAN.finditer(text) if _compares(text, match.start())
            ]

    def _beyond_the_grammar(self, words: frozenset[str]) -> None:
        text, edits = self._text, self._edits
        for word, pattern in _UNKNOWN_TO_GRAMMAR.items():
            edits += [(match.start(), blank(match)) for match in (pattern.finditer(text) if word in words else ())]
        for match in _RUN_OF_OPERATORS.finditer(text) if _has_a_run_of_operators(text) else ():
            edits.append((match.start(), "@".ljust(len(match[0]))))
        edits += [(match.start(), "-  ") for match in _OVERLOADED_ARROW.finditer(text)]
        for match in _TYPE_ATTRIBUTE.finditer(text) if "__attribute__" in words else ():
            edits.append((match.start(), " " * (closing_bracket(text, match.start()) - match.start())))
        for match in _NAMELESS_ENUM_BASE.finditer(text) if "enum" in words else ():
            self.enum_bases[match.end(1)] = match.start(1) + 1
            edits.append((match.start(1), " " * len(match[1])))
        for match in _OPERATOR.finditer(text) if "operator" in words else ():
            if _MEMBER_ACCESS.search(text, max(0, match.start() - 200), match.start()):
                edits.append((match.start(), "_" * len(match[0])))
            elif match[1]:  # the grammar allows no space between the brackets
                edits.append((match.start(1), (match[1][0] + match[1][-1]).rjust(len(match[1]))))


def _has_a_run_of_operators(text: str) -> bool:
    """Far quicker than the pattern."""
    return b"?" * _LONG_RUN in text.encode("ascii", "ignore").translate(_INFIX_AS_ONE, b"-+*&!~> \t\n")


def _compares(text: str, at: int) -> bool:
    """Templates that take a condition are named like traits."""
    return not re.search(r"(?:_t|_v|_if|conditional|constant|template|_cast)\s*\Z", text[max(0, at - 16) : at])


def closing_bracket(text: str, start: int) -> int:
    """The offset after the bracket that closes the first one at or after `start`."""
    depth = 0
    for bracket in _ROUND.finditer(text, start):
        depth += 1 if bracket[0] == "(" else -1
        if depth <= 0:
            return bracket.end()
    return len(text)


def _first_colon(text: str, start: int, end: int) -> int:
    depth = 0
    for mark in _SECTION.finditer(text, start, end):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if depth == 0 and mark[0][0] == ":":
            return mark.start()
    return end


def _instructions(template: str) -> str | None:
    literals = _STRING.findall(template)
    seen = "".join(map(_unescaped, literals))
    return seen if seen.strip() or (literals and not _STRING.sub("", template).strip()) else None


def _unescaped(hidden: str) -> str:
    text = show(hidden)
    if raw := re.fullmatch(r"(\w*)\((.*\n.*)\)\1", text, re.DOTALL):
        return raw[2]
    return re.sub(r"\\(.)", lambda escape: {"n": "\n", "t": "\t", "\n": ""}.get(escape[1], escape[1]), text, flags=re.S)
