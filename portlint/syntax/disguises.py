"""Valid C++ that the grammar rejects, and text of the same length that it accepts.

These are tried only on a statement that has failed, since each hides something.
"""

import re
from collections.abc import Callable


def nested(depth: int) -> bytes:
    """A pattern for a pair of round brackets."""
    return rb"\((?>[^()]++|%b)*+\)" % nested(depth - 1) if depth else rb"\([^()]*+\)"


def blank(text: bytes) -> bytes:
    return b" " * len(text)


def _name(text: bytes) -> bytes:
    return (b"_" * len(text.rstrip())).ljust(len(text))


def _integer(text: bytes) -> bytes:
    return b"int".ljust(len(text))


def _string(text: bytes) -> bytes:
    return b'""'.ljust(len(text))


_SCALAR = rb"(?:const|(?:un)?signed|long|short|char|int|float|double|bool|void|\w+_t)\b"

# The one group of each pattern is replaced.
Disguise = tuple[bytes, Callable[[bytes], bytes]]

_DISGUISES: list[Disguise] = [
    (rb"[(,]\s*+((?>%b[\s*]*+){1,5}+)(?=[,()])" % _SCALAR, _name),  # __builtin_bit_cast(int, x), g(unsigned(n))
    (rb"(decltype\s*+%b)" % nested(4), _name),  # decltype(x){}, and as a base class
    (rb"\b((?:unsigned\s+)?_BitInt\s*+\([^()]*+\))", _name),
    (rb'"\s*+([A-Z]\w++(?:\([^()]*+\))?)(?=\s*+["),;])', blank),  # "%" PRIu64
    (rb'\b((?:u8|[uUL])?R)"', blank),  # its delimiters are hidden with its text
    (rb"(\[\s++\[[^\[\]]*+\]\s*+\])", blank),  # an attribute that a macro spells
    (rb"operator\s*+\(\s*+\)\s*+(<[^(){};]*>)(?=\s*\()", blank),
    (rb"->(\*)", blank),
    (rb"(=\s*+delete)\s*+;", blank),  # of a member template
    (rb"::\s*+(operator\s++\w++)(?=\s*+[,)])", _name),  # &Handle::operator bool
    (rb"(?:\.|->)\s*+(\w++::operator\s*+\(\s*+\))(?=\s*+\()", _name),  # this->Base::operator()(x)
    (rb"\bnew\s++[\w\s:<>]{1,200}+(\*[\s*]*+)(?=\[)", blank),  # new float*[n]
    (rb"(?:\.|->)\s*+((?:\w++::)?~\w++(?:\s*+<[^();]{0,200}>)?)(?=\s*+\()", _name),  # p->~Tile<T>()
    (rb"\b((?:offsetof|typeof)\s*+%b)" % nested(3), _name),
    (rb"[{,]\s*+(\.\w++\s*+)(?=\{)", blank),  # {.size{2}}
    (rb"\(\s*+(\w++\s*+::)\s*+\*\s*+\)", blank),  # void (S::*)(int)
    (rb"\w\s++(\w++\s*+::)\s*+\*\s*+[,>]", blank),  # same_as<int S::*, T>
    (rb"[?:]\s*+(throw)\b", blank),
    (rb"\(\s*+(this)\s++\w", blank),
    (rb"\A\s*+using\s[^;=]*?(\.\.\.)\s*+;", blank),
    (rb"\(\s*+&\s*+(\.\.\.)", blank),  # T (&... rows)[N]
    (rb"\bif\s++(!?\s*+consteval)\b", lambda word: b"(_)".ljust(len(word))),
    (rb"\]\s*+(mutable)\s*+\{", blank),  # a lambda without parameters
    (rb"\)\s*+(try)\s*+\{\Z", blank),
    (rb"\A\s*+(export)\s", blank),
    (rb",\s*+([A-Z]\w++\s*+%b)(?=\s*+>)" % nested(4), _name),  # template <class T, REQUIRES(...)>
    (rb"(,)\s*+[)>]", blank),  # where a template has left out the last item
    (rb"\w\s*+(\*(?:\s*+const)?)\s*+\.\.\.", blank),  # Args*... args
    (rb"[^=!<>]=\s*+(\{[^{}]*+\})(?=\s*+[,)])", _string),  # a default argument
    (rb"(?:\.|->|::)\s*+(template)(?=\s++\w++\s*+\()", blank),  # without template arguments
    (rb"(?:\A|[=(]|\breturn)\s*+(operator\s*+(?:\(\s*\)|\[\s*\]|[-+*]{1,2}))(?=\s*+\()", _name),  # operator++();
    (rb"(,\s*+:\s*+\d++)(?=\s*+[,;])", blank),  # bit fields without a name
    (rb"\A\s*+\w++\s*+(:\s*+\d++\s*+(?:,(?=\s*+\w)|(?=;)))", blank),
    (rb"\w\s*+(\*)(?=\s*+(?!const\b)\w[\w\s:*/+]{0,200}+>)", lambda _: b"/"),  # Int<A * B * C> is no declarator
    (rb"=\s*+([\w:]++\s*+\(\s*+\*\s*+\)\s*+%b)(?=\s*+[,>])" % nested(1), _name),  # class F = int (*)(int)
    (rb'\b[A-Z]\w++\s*+%b\s*+((?>"[^"]*+"\s*+)++)' % nested(4), blank),  # CHECK(x) "text", where it ends in <<
    (rb"((?>inline\s++|\[\[\w++\]\]\s*+|__attribute__\s*+%b\s*+){1,6}+)(?=friend\b)" % nested(3), blank),
    (rb"((?:\b\w++\s*+::\s*+)?enable_if\w*+\s*+<[^{};]{0,2000}?>(?!=)(?:\s*+::\s*+type)?[\s*]*+)=(?!=)", _integer),
    (rb"\*( )(?==(?!=))", lambda _: b"_"),  # a pointer parameter with a default and no name
    (rb"=\s*+((?:const\s++)?\w++\s*+\*++)(?=\s*+[,>])", _name),  # template <class T = void*>
    (rb"\b([A-Z]{3,}+)(?=\s++\w++\s*+[\w*&])", blank),  # GLOBAL const float* RESTRICT p
    (rb"\*\s*+([A-Z_]{3,}+)(?=\s++[A-Za-z_])", blank),
    (rb"\A[\w\s:]++[*&]++\s*+\w++\s*+\(([^;]+)\)\s*+;\Z", _name),  # float* row(x + 1);
    (rb"\A\s*+[A-Z][A-Z0-9_]++\s*+\((.+)\)\s*+\{\Z", _name),  # TEST(gemm, 128x64) {
]


def disguised(statement: bytes) -> bytes:
    return applied(_DISGUISES, statement)


def with_flat_templates(statement: bytes) -> bytes:
    """Each `<` may be a comparison, and the parser keeps only so many readings of a long list of template arguments."""
    return applied([(rb"[<,]\s*+(\w++\s*+<[^<>(){};]*+>)(?=\s*+[,>])", _name)], statement)


def applied(disguises: list[Disguise], original: bytes) -> bytes:
    text = bytearray(original)
    for pattern, replace in disguises:
        for match in re.finditer(pattern, bytes(text), re.DOTALL):
            text[match.start(1) : match.end(1)] = replace(match[1])
    return bytes(text)
