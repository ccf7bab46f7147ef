"""Sizes and alignments, kept symbolic so that one trace serves every instance of a template."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from math import lcm
from typing import NamedTuple

from portlint.analysis.model.values import Value


class Arguments(NamedTuple):
    """What an instance makes of template parameters."""

    number: Callable[[Value], int | None]
    layout: Callable[[str], Layout | None]


_NONE = Arguments(lambda value: value.const, lambda name: None)


@dataclass(eq=False, slots=True)
class Layout:
    """A scalar (`bytes`), a template parameter, an array (`length` of `parts[0]`) or a record (`parts`)."""

    bytes: int | None = None
    natural_alignment: int = 1
    parameter: str = ""
    parts: list[Layout] | None = None
    length: Value | None = None
    alignment: Value | None = None
    union: bool = False
    packed: bool = False
    of_one_instance: bool = False  # libclang measured it in one instance of a template

    def size(self, arguments: Arguments = _NONE) -> int | None:
        measured = self.measure(arguments)
        return measured[0] if measured else None

    def measure(self, arguments: Arguments = _NONE) -> tuple[int, int] | None:
        """Size and alignment in bytes, or None where either is unknown."""
        if self.parameter:
            actual = arguments.layout(self.parameter)
            return actual.measure() if actual else None
        if self.parts is None:
            return None if self.bytes is None else (self.bytes, self.natural_alignment)
        parts = [measured for part in self.parts if (measured := part.measure(arguments))]
        asked = arguments.number(self.alignment) if self.alignment else 1
        if len(parts) < len(self.parts) or not asked:
            return None
        if self.length:
            length = arguments.number(self.length)
            return None if length is None or length < 0 else (parts[0][0] * length, lcm(parts[0][1], asked))
        size = 0
        for part_size, part_alignment in parts:
            size = (
                max(size, part_size) if self.union else round_up(size, 1 if self.packed else part_alignment) + part_size
            )
        alignment = lcm(asked, *(1 if self.packed else part_alignment for _, part_alignment in parts))
        return round_up(max(size, 1), alignment), alignment


def round_up(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment
