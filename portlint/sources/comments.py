"""Where the comments and literals of C++ text are. Any text is accepted, in time linear in its length."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# Each alternative starts with a fixed character, which lets `re` skip to the next one quickly.
_COMMENT_OR_LITERAL = re.compile(
    r"""
      //(?>[^\n\\]++|\\[ \t]*+\n|\\)*+
    | /\*.*?(?:\*/|\Z)
    | "(?:(?<=\bR")|(?<=\b[uUL]R")|(?<=\bu8R"))([^\s()\\"]{0,16})\(.*?(?:\)\1"|\Z)
    | "(?>[^"\\\n]++|\\.)*+"?
    | '(?<=[0-9a-fA-F]')(?<!\bu8')(?<!\bcase')(?=\w)    # as in 1'000
    | '(?>[^'\\\n]|\\.){1,12}+'
    """,
    re.VERBOSE | re.DOTALL,
)


class Comment(NamedTuple):
    start: int
    text: str  # with its markers


def comments_in(text: str) -> Iterator[Comment]:
    return (Comment(found.start(), found[0]) for found in _COMMENT_OR_LITERAL.finditer(text) if found[0][0] == "/")


def without_comments(text: str) -> str:
    """Each comment becomes as many spaces, so offsets stay true."""
    return _COMMENT_OR_LITERAL.sub(lambda found: " " * len(found[0]) if found[0][0] == "/" else found[0], text)


def bare_code(text: str) -> str:
    """Literals become spaces too."""
    return _COMMENT_OR_LITERAL.sub(lambda found: " " * len(found[0]), text)
