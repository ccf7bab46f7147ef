"""Text for clang that can be edited, and still knows where each character stands in its view."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from portlint.preprocess.view import View

_BRACKET = re.compile(r"[(){}\[\]]")
_OPENERS = {")": "(", "}": "{", "]": "["}


class Change(NamedTuple):
    start: int
    end: int
    parts: Sequence[str | range]  # new text, and stretches of the old


class Passage:
    def __init__(self, view: View, text: str | None = None, origins: Sequence[int] | None = None) -> None:
        self.view = view
        self.text = view.text if text is None else text
        self.origins = range(len(self.text)) if origins is None else origins

    def changed(self, changes: Iterable[Change]) -> Passage:
        """Of changes that overlap, the first and largest is made. New text stands where its change starts."""
        parts: list[tuple[str | range, int]] = []
        copied = 0
        for change in sorted(changes, key=lambda change: (change.start, -change.end)):
            if change.start >= copied:
                parts += [(part, change.start) for part in (range(copied, change.start), *change.parts)]
                copied = change.end
        if not parts:
            return self
        texts, origins = [], list[int]()
        for part, start in [*parts, (range(copied, len(self.text)), 0)]:
            if isinstance(part, range):
                texts.append(self.text[part.start : part.stop])
                origins += self.origins[part.start : part.stop]
            else:
                texts.append(part)
                origins += [self.origins[min(start, len(self.text) - 1)]] * len(part)
        return Passage(self.view, "".join(texts), origins)

    @cached_property
    def closing(self) -> dict[int, int]:
        """For each opening bracket that is closed, the offset of its partner."""
        pairs, unclosed = {}, list[int]()
        for bracket in _BRACKET.finditer(self.text):
            if bracket[0] not in _OPENERS:
                unclosed.append(bracket.start())
            elif unclosed and self.text[unclosed[-1]] == _OPENERS[bracket[0]]:
                pairs[unclosed.pop()] = bracket.start()
        return pairs

    @property
    def is_balanced(self) -> bool:
        return 2 * len(self.closing) == len(_BRACKET.findall(self.text))

    def outermost(self, start: int, end: int) -> Iterator[tuple[int, str]]:
        """The characters that no bracket encloses. A pair of brackets shows as its opening one."""
        while start < end:
            yield start, self.text[start]
            start = self.closing.get(start, start) + 1
