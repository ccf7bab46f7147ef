"""Reads string literals from the file's text, since `ast` does not say where each character came from."""

import codecs
import re
from collections.abc import Callable, Iterator

from portlint.sources.python.excerpt import Excerpt

# Given a placeholder's expression and its range in the file, returns what to put there.
Filler = Callable[[str, int, int], Excerpt]

_OPENING = re.compile(r"""(?>\s|\\\n|\#.*)*+([a-zA-Z]{0,2})('''|\"\"\"|'|")""")
_ESCAPE = re.compile(r"""\\(?:[\n\\'"abfnrtv]|[0-7]{1,3}|x\w\w|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|N\{[\w -]+\})""")
_RAW_PAIR = re.compile(r"""\\[\\'"]?""")
_SPECIAL = re.compile(r"""[\\'"{}]""")
_IN_FIELD = re.compile(r"""[{}]|'[^'\n]*'|"[^"\n]*\"""")


def read_literals(source: str, start: int, end: int, fill: Filler) -> Excerpt:
    """The value of the adjacent literals between two offsets."""
    parts: list[Excerpt] = []
    while opening := _OPENING.match(source, start, end):
        start = opening.end()
        for part, after in _body(source, start, opening[1].lower(), opening[2], fill):
            parts.append(part)
            start = after
    return Excerpt.joined(parts)


def _body(source: str, at: int, prefix: str, quote: str, fill: Filler) -> Iterator[tuple[Excerpt, int]]:
    """Each piece of one literal, with the offset after it."""
    while special := _SPECIAL.search(source, at):
        yield Excerpt.verbatim(source[at : special.start()], at), special.start()
        at = special.start()
        if source.startswith(quote, at):
            yield Excerpt(), at + len(quote)
            return
        if special[0] == "\\":
            part, at = _escape(source, at, prefix)
        elif special[0] in "{}" and "f" in prefix:
            part, at = _brace(source, at, fill)
        else:
            part, at = Excerpt.verbatim(special[0], at), at + 1
        yield part, at


def _escape(source: str, at: int, prefix: str) -> tuple[Excerpt, int]:
    if "r" not in prefix and (escape := _ESCAPE.match(source, at)):
        try:
            return Excerpt.standing_for(codecs.decode(escape[0], "unicode_escape"), *escape.span()), escape.end()
        except UnicodeDecodeError:  # an escape of text, in bytes
            pass
    pair = _RAW_PAIR.match(source, at)
    assert pair
    return Excerpt.verbatim(pair[0], at), pair.end()


def _brace(source: str, at: int, fill: Filler) -> tuple[Excerpt, int]:
    if source.startswith(("{{", "}}"), at):
        return Excerpt.standing_for(source[at], at, at + 2), at + 2
    depth = 0
    for token in _IN_FIELD.finditer(source, at):
        depth += (token[0] == "{") - (token[0] == "}")
        if depth <= 0:
            return fill(source[at + 1 : token.start()], at, token.end()), token.end()
    return Excerpt(), len(source)
