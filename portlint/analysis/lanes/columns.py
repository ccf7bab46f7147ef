"""One number per thread. Columns are interned, so `threadIdx.x % 32` is computed once per process."""

from __future__ import annotations

from functools import cache, cached_property, lru_cache

from portlint.analysis.model.types import Type
from portlint.analysis.model.values import fold

Shape = tuple[int, int, int]


class Column:
    def __init__(self, numbers: tuple[int, ...]) -> None:
        self.numbers = numbers  # a single one where all threads agree
        self.is_uniform = len(numbers) == 1

    def __getitem__(self, thread: int) -> int:
        return self.numbers[0 if self.is_uniform else thread]

    @cached_property
    def nonzero(self) -> int:
        """A bit for each thread; all bits where the column is uniform and true."""
        if self.is_uniform:
            return -bool(self.numbers[0])
        return int("".join("1" if number else "0" for number in reversed(self.numbers)), 2)

    def among(self, threads: int) -> set[int]:
        return set(self.numbers) if self.is_uniform else {self.numbers[thread] for thread in members(threads)}

    def repeats_every(self, period: int) -> bool:
        return self.numbers[period:] == self.numbers[: max(0, len(self.numbers) - period)]


@lru_cache(maxsize=8192)
def column(numbers: tuple[int, ...]) -> Column:
    return Column(numbers) if len(numbers) == 1 or len(set(numbers)) > 1 else column(numbers[:1])


def uniform(number: int) -> Column:
    return column((number,))


@cache
def coordinates(shape: Shape, axis: int | None) -> Column:
    """`threadIdx` along an axis, or with None the linear index."""
    x, y, z = shape
    below, size = {None: (1, x * y * z), 0: (1, x), 1: (x, y), 2: (x * y, z)}[axis]
    return column(tuple(thread // below % size for thread in range(x * y * z)))


@lru_cache(maxsize=16384)
def combined(op: str, left: Column, right: Column, kind: Type) -> Column | None:
    """None where the operation is undefined for some thread."""
    count = max(len(left.numbers), len(right.numbers))
    pairs = list(
        zip(*(side.numbers * count if side.is_uniform else side.numbers for side in (left, right)), strict=True)
    )
    folded = {pair: fold(op, *pair, kind) for pair in set(pairs)}
    numbers = tuple(number for pair in pairs if (number := folded[pair]) is not None)
    return column(numbers) if len(numbers) == count else None


@lru_cache(maxsize=4096)
def chosen(test: Column, then: Column, otherwise: Column) -> Column:
    return column(tuple((then if holds else otherwise)[thread] for thread, holds in enumerate(test.numbers)))


@lru_cache(maxsize=4096)
def members(threads: int) -> tuple[int, ...]:
    return tuple(thread for thread, bit in enumerate(bin(threads)[:1:-1]) if bit == "1")


def describe(lanes: list[int] | tuple[int, ...]) -> str:
    """`lane 5`, `lanes 32 to 63`, or a count where they are scattered."""
    if len(lanes) == 1:
        return f"lane {lanes[0]}"
    return f"lanes {lanes[0]} to {lanes[-1]}" if lanes[-1] - lanes[0] + 1 == len(lanes) else f"{len(lanes)} lanes"
