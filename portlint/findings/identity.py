"""Recognising a finding again after lines have moved and the code was reformatted."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from portlint.diagnostic import Finding, Level
from portlint.sources.comments import bare_code, without_comments
from portlint.sources.lines import Lines
from portlint.sources.store import digest

_BOUNDARY = re.compile(r"[;{}]|(#)(?>[^\n\\]++|\\[ \t]*+\n?)*+")
_LAYOUT = re.compile(r"\\[ \t]*\n|\s")


class Identity(NamedTuple):
    rule: str
    scope: str  # the enclosing declaration
    code: str  # a digest of the statement, and of the place in it
    near: str  # a digest of the statements around it; it only decides between copies
    level: Level


class Identified(NamedTuple):
    finding: Finding
    identity: Identity


def identify(findings: Sequence[Finding], text: str) -> list[Identified]:
    if not findings:
        return []
    statements, lines = _Statements(text), Lines(text)
    digests = (statements.digests(lines.offsets(finding.primary.span)[0]) for finding in findings)
    return [
        Identified(finding, Identity(finding.rule, " ".join(finding.scope.split()), code, near, finding.level))
        for finding, (code, near) in zip(findings, digests, strict=True)
    ]


class _Statements:
    """The text, cut after each `;`, brace and directive."""

    def __init__(self, text: str) -> None:
        self._text = without_comments(text)
        self._cuts = [0, *(boundary.end() for boundary in _BOUNDARY.finditer(bare_code(text))), len(text)]
        self._digests: dict[int, str] = {}

    def digests(self, start: int) -> tuple[str, str]:
        """Where a finding ends is left out, since the mark stops at the end of a line."""
        index = bisect_right(self._cuts, start) - 1
        code = digest(self._squeezed(self._cut(index), start), self._digest(index))
        return code[:16], digest(self._digest(index - 1), self._digest(index + 1))[:8]

    def _cut(self, index: int) -> int:
        return self._cuts[max(0, min(index, len(self._cuts) - 1))]

    def _digest(self, index: int) -> str:
        if index not in self._digests:
            self._digests[index] = digest(self._squeezed(self._cut(index), self._cut(index + 1)))
        return self._digests[index]

    def _squeezed(self, start: int, end: int) -> str:
        # Formatters also split a long string in two.
        return _LAYOUT.sub("", self._text[start:end]).replace('""', "")


def fingerprints(named: Iterable[tuple[str, Identity]]) -> Iterator[str]:
    """One for each file name and identity. Copies are numbered, so no two are equal."""
    copies = Counter[tuple[str, ...]]()
    for name, identity in named:
        key = (name, identity.rule, identity.scope, identity.code)
        copies[key] += 1
        yield digest(*key, str(copies[key]))[:32]


def match(known: Iterable[Identity], present: Sequence[Identity]) -> dict[int, Identity]:
    """For each index in `present` that is not new, what it was known as. A finding whose level rose is new."""
    unused: dict[tuple[str, ...], list[Identity]] = {}
    for identity in known:
        unused.setdefault(identity[:3], []).append(identity)
    matched: dict[int, Identity] = {}
    for same_neighbours in (True, False):
        for index, now in enumerate(present):
            copies = [] if index in matched else unused.get(now[:3], [])
            for then in copies:
                if then.level.severity >= now.level.severity and (then.near == now.near or not same_neighbours):
                    copies.remove(then)
                    matched[index] = then
                    break
    return matched
