"""A trace as one launch runs it, on one wave width."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, TypeVar

from portlint.evaluators.tracer.control import Guard
from portlint.evaluators.tracer.events import AnyEvent, Launch, LaunchBounds, Narrowing, Trace
from portlint.facts.block.columns import Shape
from portlint.facts.block.threads import Bindings, Threads
from portlint.program.model import Type, Value
from portlint.program.values import TemplateValue

Fact = TypeVar("Fact")
Sizes = tuple[int | None, ...]

_MOST_THREADS = 1024
_TYPICAL_SIZE = 256  # stands in for a block size that is a symbol, so that tests against that symbol can be decided
# Where the block is unknown, a claim about all blocks must hold for each of these.
_SAMPLES: tuple[Shape, ...] = ((_TYPICAL_SIZE, 1, 1), (_MOST_THREADS, 1, 1), (96, 1, 1), (32, 1, 1))
_SAMPLES_WITH_ROWS: tuple[Shape, ...] = ((64, 2, 2), (16, 8, 4))


class Instance:
    def __init__(self, trace: Trace, wave: int, launch: Launch | None) -> None:
        self.trace = trace
        self.wave = wave
        self.launch = launch
        self.is_symbolic = False  # the block's size is a stand-in
        self._numbers: dict[Value, int] = {}
        self.sizes = self._launched_sizes(launch) if launch else (None, None, None)
        if self.sizes[0] is None:
            self.sizes = self._bounded_sizes()
        self._facts: dict[object, list[Any]] = {}

    def _launched_sizes(self, launch: Launch) -> Sizes:
        given = dict(zip(self.trace.parameters, launch.arguments, strict=False))
        for name, symbol in self.trace.template.items():
            if isinstance(argument := launch.kernel.arguments.get(name), Value):
                given[symbol] = argument
        self._numbers = {symbol: value.const for symbol, value in given.items() if value.const is not None}
        x, y, z = (size.const if size.const and 0 < size.const <= _MOST_THREADS else None for size in launch.block)
        width = launch.block[0].bare
        if x is None and y == z == 1 and (same_as_block := [each for each in given if given[each].bare is width]):
            self._numbers |= dict.fromkeys(same_as_block, _TYPICAL_SIZE)
            x, self.is_symbolic = _TYPICAL_SIZE, True
        return (x, y, z) if (x or 1) * (y or 1) * (z or 1) <= _MOST_THREADS else (None, None, None)

    def _bounded_sizes(self) -> Sizes:
        """`__launch_bounds__` is only an upper limit, but kernels are nearly always launched at it."""
        bounds = [event.arguments[0] for event in self.trace.of(LaunchBounds) if event.arguments]
        if not bounds or self.trace.axes - {0}:
            return self.sizes
        size = Threads((1, 1, 1), self.wave, Bindings(self._numbers)).number(bounds[0])
        if size is None and type(bounds[0].bare) is TemplateValue:
            self._numbers[bounds[0].bare] = size = _TYPICAL_SIZE
            self.is_symbolic = True
        return (size, 1, 1) if size and 0 < size <= _MOST_THREADS else self.sizes

    @property
    def signature(self) -> object:
        """Launches with equal signatures run alike."""
        kernel = self.launch.kernel if self.launch and self.trace.of(Narrowing) else None
        widths = tuple(kind.bits for kind in kernel.arguments.values() if isinstance(kind, Type)) if kernel else ()
        return self.trace, self.sizes, self.is_symbolic, frozenset(self._numbers.items()), widths

    @property
    def knows_block(self) -> bool:
        return None not in self.sizes and not self.is_symbolic

    @cached_property
    def samples(self) -> list[Threads]:
        """The block, or where its shape is unknown, several."""
        kernel = self.launch.kernel if self.launch else None
        types = {name: kind for name, kind in kernel.arguments.items() if isinstance(kind, Type)} if kernel else {}
        bindings = Bindings(self._numbers, types, kernel.layouts if kernel else {})
        has_rows = any(self.sizes[axis] is None for axis in self.trace.axes - {0})
        shapes: dict[Shape, None] = {}
        for sample in _SAMPLES_WITH_ROWS if has_rows else _SAMPLES:
            x, y, z = (size or typical for size, typical in zip(self.sizes, sample, strict=True))
            shapes[min(x, max(1, 4 * _MOST_THREADS // (y * z))), y, z] = None
        return [Threads(shape, self.wave, bindings) for shape in shapes]

    @cached_property
    def threads(self) -> Threads:
        return self.samples[0]

    def may_reach(self, guard: Guard) -> bool:
        return any(threads.present(guard).may for threads in self.samples)

    def executed(self, kind: type[AnyEvent]) -> Iterator[AnyEvent]:
        """The events that some thread may reach."""
        return self.reached(self.trace.of(kind))

    def reached(self, events: Iterable[AnyEvent]) -> Iterator[AnyEvent]:
        return (event for event in events if self.threads.present(event.site.guard).may)

    def compiled(self, kind: type[AnyEvent]) -> Iterator[AnyEvent]:
        """The events that no template argument of this launch cuts out."""
        for event in self.trace.of(kind):
            guards = (guard for guard in event.site.guard.chain() if guard.constexpr) if self.launch else ()
            if all(self.threads.passing(guard.test, guard.holds).may for guard in guards):
                yield event

    def facts(self, question: Callable[[Instance], Iterable[Fact]]) -> list[Fact]:
        """Asked once, however many targets share this instance."""
        if question not in self._facts:
            self._facts[question] = list(question(self))
        return self._facts[question]
