"""The value of a string, with the way back to the file that spells it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple


class Origin(NamedTuple):
    """The stretch of the file that gave one character."""

    start: int
    end: int
    is_verbatim: bool


class Excerpt(NamedTuple):
    text: str = ""
    origins: tuple[Origin, ...] = ()  # one for each character

    @staticmethod
    def verbatim(text: str, start: int) -> Excerpt:
        return Excerpt(text, tuple(Origin(offset, offset + 1, True) for offset in range(start, start + len(text))))

    @staticmethod
    def standing_for(text: str, start: int, end: int) -> Excerpt:
        """What an escape or a placeholder gives."""
        return Excerpt(text, (Origin(start, end, False),) * len(text))

    @staticmethod
    def joined(parts: Iterable[Excerpt]) -> Excerpt:
        parts = list(parts)
        return Excerpt("".join(part.text for part in parts), tuple(origin for part in parts for origin in part.origins))

    def part(self, start: int, end: int) -> Excerpt:
        return Excerpt(self.text[start:end], self.origins[start:end])

    def file_range(self, start: int, end: int) -> tuple[int, int]:
        first = self.origins[min(start, len(self.origins) - 1)]
        if end <= start:
            return first.start, first.start
        # Joined strings may stand in the file in any order.
        return first.start, max(first.end, self.origins[min(end, len(self.origins)) - 1].end)

    def is_verbatim(self, start: int, end: int) -> bool:
        """Whether the stretch, or for an empty one the next character, stands in the file just so."""
        origins = self.origins[start : max(end, start + 1)]
        return bool(origins) and all(
            origin.is_verbatim and origin.start == origins[0].start + index for index, origin in enumerate(origins)
        )
