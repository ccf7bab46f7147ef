"""Valid C++ that the grammar rejects, and text of the same length that it accepts.

These are tried only on a statement that has failed, since each hides something.
"""

import re
from collections.abc import Callable


def _nested(depth: int) -> bytes:
    """A pattern for a pair of round brackets."""
    return rb"\((?>[^()]++|%b)*+\)" % _nested(depth - 1) if depth else rb"\([^()]*+\)"


def _blank(text: bytes) -> bytes:
    return b" " * len(text)


def _name(text: bytes) -> bytes:
    return (b"_" * len(text.rstrip())).ljust(len(text))


def _integer(text: bytes) -> bytes:
    return b"int".ljust(len(text))


_SCALAR = rb"(?:const|(?:un)?signed|long|short|char|int|float|double|bool|void|\w+_t)\b"

# The one group of each pattern is replaced.
_DISGUISES: list[tuple[bytes, Callable[[bytes], bytes]]] = [
    (rb"[(,]\s*+((?>%b[\s*]*+){1,5}+)(?=[,()])" % _SCALAR, _name),  # __builtin_bit_cast(int, x), g(unsigned(n))
    (rb"(decltype\s*+%b)" % _nested(4), _name),  # decltype(x){}, and as a base class
    (rb"\b((?:unsigned\s+)?_BitInt\s*+\([^()]*+\))", _name),
    (rb'"\s*+([A-Z]\w++)(?=\s*+["),;])', _blank),  # "%" PRIu64
    (rb'\b((?:u8|[uUL])?R)"', _blank),  # its delimiters are hidden with its text
    (rb"(\[\s++\[[^\[\]]*+\]\s*+\])", _blank),  # an attribute that a macro spells
    (rb"operator\s*+\(\s*+\)\s*+(<[^(){};]*>)(?=\s*\()", _blank),
    (rb"->(\*)", _blank),
    (rb"\b(inline)(?=\s+friend\b)", _blank),
    (rb"((?:\b\w++\s*+::\s*+)?enable_if\w*+\s*+<[^{};]{0,2000}?>(?!=)(?:\s*+::\s*+type)?[\s*]*+)=(?!=)", _integer),
    (rb"\*( )(?==(?!=))", lambda _: b"_"),  # a pointer parameter with a default and no name
    (rb"=\s*+((?:const\s++)?\w++\s*+\*++)(?=\s*+[,>])", _name),  # template <class T = void*>
    (rb"\b([A-Z]{3,}+)(?=\s++\w++\s*+[\w*&])", _blank),  # GLOBAL const float* RESTRICT p
    (rb"\*\s*+([A-Z_]{3,}+)(?=\s++[A-Za-z_])", _blank),
    (rb"\A\s*+[A-Z][A-Z0-9_]++\s*+\((.+)\)\s*+\{\Z", _name),  # TEST(gemm, 128x64) {
]


def disguised(statement: bytes) -> bytes:
    text = bytearray(statement)
    for pattern, replace in _DISGUISES:
        for match in re.finditer(pattern, bytes(text), re.DOTALL):
            text[match.start(1) : match.end(1)] = replace(match[1])
    return bytes(text)
