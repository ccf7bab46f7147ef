"""What each thread of one block computes, and which threads get to a place."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import gcd, prod
from typing import NamedTuple, final

from portlint.evaluators.tracer.control import Guard
from portlint.evaluators.tracer.values import (
    Atomic,
    BlockSize,
    Collective,
    Lane,
    LoopVariable,
    ThreadIndex,
    ThreadOwn,
    loop_variables,
    walk,
)
from portlint.facts.block.columns import Column, Shape, chosen, combined, coordinates, uniform
from portlint.facts.block.counters import MOST_TRIPS, plain_trips
from portlint.preprocess.arithmetic import COMPARISONS
from portlint.program.flags import LOOP, THREAD
from portlint.program.layout import Arguments, Layout
from portlint.program.model import UNKNOWN, Cast, Named, Type, Value
from portlint.program.types import BOOL, builtin_type, is_same
from portlint.program.values import Binary, SameType, Select, SizeOf, Unary, is_negation, is_operation, operand_type

# The operations whose result differs between threads whatever their operands are.
SOURCES = frozenset({ThreadIndex, Lane, Atomic, ThreadOwn, Collective})
_MOST_DEPTH = 5000  # operations in a chain; a longer one is unknown, and the stack holds


@final
@dataclass(eq=False, slots=True, repr=False)
class PerThread:
    """Each thread holds its entry of `column` plus `k * stride`, for one unknown `k` that the block shares."""

    column: Column
    stride: int = 0


@final
@dataclass(eq=False, slots=True, repr=False)
class Presence:
    """Sets of threads, as bits. Conditions that the whole block shares are taken to hold."""

    may: int
    must: int

    @property
    def is_exact(self) -> bool:
        return self.may == self.must


class Bindings(NamedTuple):
    """What a launch makes of a kernel's parameters."""

    numbers: Mapping[Value, int] = {}
    types: Mapping[str, Type] = {}
    layouts: Mapping[str, Layout] = {}


SHARED_UNKNOWN = PerThread(uniform(0), 1)
_ZERO = PerThread(uniform(0))


class Threads:
    def __init__(self, shape: Shape, wave: int, bindings: Bindings, parent: Threads | None = None) -> None:
        self.shape = shape
        self.wave = wave
        self.count = prod(shape)
        self.all = (1 << self.count) - 1
        self.bindings = bindings
        self._parent = parent
        self._depth = 0
        self._values: dict[Value, PerThread | None] = {}
        self._guards: dict[Guard, Presence] = {}
        self._passed: dict[tuple[Value, bool], Presence] = {}
        self._trips: dict[Value, list[Threads] | None] = {}
        self._loop_variables: dict[Value, list[LoopVariable]] = parent._loop_variables if parent else {}
        self._given: dict[Value, PerThread | None] = dict(parent._given) if parent else {}

    def of(self, value: Value) -> PerThread | None:
        """None where threads may differ in a way that is not known."""
        if value.const is not None:
            return PerThread(uniform(value.const))
        if self._parent and not value.flags & LOOP:
            return self._parent.of(value)
        if value not in self._values:
            self._values[value] = None
            if self._depth < _MOST_DEPTH:
                self._depth += 1
                self._values[value] = self._given[value] if value in self._given else self._compute(value)
                self._depth -= 1
        return self._values[value]

    def exact(self, value: Value) -> Column | None:
        result = self.of(value)
        return result.column if result and not result.stride else None

    def number(self, value: Value) -> int | None:
        exact = self.exact(value)
        return exact[0] if exact and exact.is_uniform else None

    def is_uniform(self, value: Value) -> bool:
        result = self.of(value) if value.flags & (THREAD | LOOP) else SHARED_UNKNOWN
        return result is not None and result.column.is_uniform

    @property
    def arguments(self) -> Arguments:
        return Arguments(self.number, self.bindings.layouts.get)

    def _compute(self, value: Value) -> PerThread | None:
        args = value.args
        if type(value) is Named:
            return self.of(args[0])
        if type(value) is Binary or type(value) is Cast:
            return self._operation(value)
        if type(value) is ThreadIndex:
            return PerThread(coordinates(self.shape, value.axis))
        if type(value) is Lane:
            return self._apply("%", PerThread(coordinates(self.shape, None)), PerThread(uniform(self.wave)), UNKNOWN)
        if (known := self._known_number(value)) is not None:
            return PerThread(uniform(known))
        if type(value) in SOURCES:
            return None
        if type(value) is LoopVariable:
            return self._induction(value)
        if type(value) is Select and (result := self._select(*args)):
            is_converted = value.type.kind == "int" and not result.stride and not result.column.is_natural
            return self._apply("+", result, _ZERO, value.type) if is_converted else result
        return self._operation(value)

    def _operation(self, value: Value) -> PerThread | None:
        if operation := _as_binary(value):
            op, left, right, kind = operation
            first = self.of(left) if isinstance(left, Value) else left
            second = self.of(right) if isinstance(right, Value) else right
            if first and second:
                return self._apply(op, first, second, kind)
            return None
        return SHARED_UNKNOWN if all(map(self.is_uniform, value.args)) else None

    def _known_number(self, value: Value) -> int | None:
        if type(value) is BlockSize:
            return self.shape[value.axis]
        if type(value) is SizeOf:
            return value.layout.size(self.arguments)
        if type(value) is SameType:
            left, right = (self.bindings.types.get(kind.name, kind) for kind in value.types)
            same = is_same(left, right)
            return None if same is None else int(same)
        return self.bindings.numbers.get(value)

    def _select(self, test: Value, then: Value, otherwise: Value) -> PerThread | None:
        which = self.exact(test)
        if which and which.is_uniform:
            return self.of(then if which[0] else otherwise)
        first, second = (self.exact(then), self.exact(otherwise)) if which else (None, None)
        return PerThread(chosen(which, first, second)) if which and first and second else None

    def _induction(self, variable: Value) -> PerThread | None:
        first, step = self.of(variable.args[0]), step_of(variable)
        if variable.args[-1] is variable:
            return first
        if first and step and (by := self.of(step)) and by.column.is_uniform:
            return PerThread(first.column, gcd(first.stride, by.stride, by.column[0]))
        parts = walk(variable, lambda part: part.flags & LOOP)
        return None if any(part.flags & THREAD for part in parts) else SHARED_UNKNOWN

    def _apply(self, op: str, left: PerThread, right: PerThread, kind: Type) -> PerThread | None:
        if not left.stride and not right.stride:
            exact = combined(op, left.column, right.column, kind)
            return PerThread(exact) if exact else None
        wraps = kind.kind == "int" and kind.bits < 32  # even an index of modest size may not fit
        if not wraps and (result := _with_strides(op, left, right)):
            return result
        return SHARED_UNKNOWN if left.column.is_uniform and right.column.is_uniform else None

    def given(self, variable: Value, holds: PerThread | None) -> Threads:
        """The same block, on a trip of a loop where `variable` has a certain value."""
        threads = Threads(self.shape, self.wave, self.bindings, self)
        threads._given[variable] = holds
        return threads

    def trips(self, variable: LoopVariable) -> list[Threads] | None:
        """The block on each trip of a short loop whose counter is known."""
        if variable not in self._trips:
            self._trips[variable] = self._count_trips(variable)
        return self._trips[variable]

    def _count_trips(self, variable: LoopVariable) -> list[Threads] | None:
        if (numbers := plain_trips(variable, self.number)) is not None:
            return [self.given(variable, PerThread(uniform(number))) for number in numbers]
        trips: list[Threads] = []
        number, guard = self.number(variable.args[0]), variable.loop
        while number is not None and len(trips) <= MOST_TRIPS:
            trip = self.given(variable, PerThread(uniform(number)))
            goes_on = trip.number(guard.test)
            if goes_on is None:
                return None
            if goes_on or not guard.tests_first:
                trips.append(trip)
            if not goes_on:
                return trips
            number = trip.number(variable.args[-1])
        return None

    def _counters(self, value: Value) -> Iterator[LoopVariable]:
        """The variables of known loops that a value depends on."""
        if value not in self._loop_variables:
            self._loop_variables[value] = list(loop_variables(value))
        tested = (variable for variable in self._loop_variables[value] if variable.loop.test.flags & LOOP)
        return (variable for variable in tested if self.trips(variable) is not None)

    def each_trip(self, *values: Value) -> Iterator[Threads]:
        """The block on every trip of the known loops that the values depend on; else the block itself."""
        variables = (variable for value in values for variable in self._counters(value))
        counter = next((variable for variable in variables if variable not in self._given), None)
        if counter is None:
            yield self
            return
        for trip in self.trips(counter) or ():
            yield from trip.each_trip(*values) if len(self._given) < 1 else (trip,)

    def passing(self, test: Value, holds: bool = True) -> Presence:
        """The threads for which a test has the given outcome."""
        if (test, holds) not in self._passed:
            self._passed[test, holds] = self._passing(test, holds)
        return self._passed[test, holds]

    def _passing(self, test: Value, holds: bool) -> Presence:
        while type(test) is Named or (type(test) is Cast and test.type is BOOL and test.const is None):
            test = test.args[0]
        if is_negation(test):
            return self.passing(test.args[0], not holds)
        if exact := self.exact(test):
            threads = (exact.nonzero if holds else ~exact.nonzero) & self.all
            return Presence(threads, threads)
        if is_operation(test, "&&", "||"):
            left, right = (self.passing(side, holds) for side in test.args)
            if (is_operation(test, "&&")) == holds:
                return Presence(left.may & right.may, left.must & right.must)
            may = left.may | right.may
            unsure = [self.is_uniform(side) and not self.exact(side) for side in test.args]
            return Presence(
                may, may if all(unsure) else (0 if unsure[0] else left.must) | (0 if unsure[1] else right.must)
            )
        return Presence(self.all, self.all if self.is_uniform(test) else 0)

    def present(self, guard: Guard) -> Presence:
        unknown = []
        while guard.parent and guard not in self._guards:
            unknown.append(guard)
            guard = guard.parent
        here = self._guards.get(guard) or Presence(self.all, self.all)
        for guard in reversed(unknown):
            if here.may:
                passed = self._passing_guard(guard) if guard.runs else Presence(0, 0)
                here = Presence(here.may & passed.may, here.must & passed.must)
            self._guards[guard] = here
        return here

    def _passing_guard(self, guard: Guard) -> Presence:
        if guard.kind != "loop":
            passed = self.passing(guard.test, guard.holds)
            return Presence(passed.may, passed.may) if guard.kind == "trap" else passed
        together = all(self.is_uniform(leaves.test) for leaves in (guard, *(guard.exits or ())))
        entering = self
        if guard.test.flags & THREAD and guard.tests_first:
            for variable in (part for part in loop_variables(guard.test) if part.loop is guard):
                entering = entering.given(variable, self.of(variable.args[0]))
        may = entering.passing(guard.test).may if entering is not self else self.all
        return Presence(may, may if together else 0)

    def waves(self, threads: int) -> Iterator[tuple[int, int]]:
        """Each wave's first thread, and which of its lanes are among `threads`."""
        for first in range(0, self.count, self.wave):
            yield first, threads >> first & (1 << self.wave) - 1


def step_of(variable: Value) -> Value | None:
    """What a loop adds to, or takes from, its counter on each trip."""
    following = variable.args[-1].bare
    return following.args[1] if is_operation(following, "+", "-") and following.args[0].bare is variable else None


def _as_binary(value: Value) -> tuple[str, Value | PerThread, Value | PerThread, Type] | None:
    args = value.args
    if type(value) is Binary:
        kind = operand_type(value.operator, *args)
        return (value.operator, args[0], args[1], kind) if kind.kind != "float" else None
    if type(value) is Cast and value.type.kind != "float":
        return (
            ("!=", args[0], _ZERO, UNKNOWN)
            if value.type is BOOL
            else ("+", args[0], _ZERO, builtin_type(value.type.name) or UNKNOWN)
        )
    if is_negation(value):
        return "==", args[0], _ZERO, UNKNOWN
    if type(value) is Unary:
        return "-", PerThread(uniform(-(value.operator == "~"))), args[0], value.type
    return None


def _with_strides(op: str, left: PerThread, right: PerThread) -> PerThread | None:
    """Arithmetic on values with an unknown shared part, which are taken to be indices: not negative, not huge."""
    if op == "*" and right.stride:
        left, right = right, left
    constant = right.column[0] if right.column.is_uniform and not right.stride else None
    if constant is not None and (op in ("<<", ">>") and 0 <= constant < 64):
        op, constant = "*" if op == "<<" else "/", 1 << constant
    elif constant is not None and op == "&" and constant >= 0 and constant & (constant + 1) == 0:
        op, constant = "%", constant + 1
    if op in ("+", "-"):
        return _strided(combined(op, left.column, right.column, UNKNOWN), gcd(left.stride, right.stride))
    if op in COMPARISONS:
        return _compared(op, left, right)
    if constant is not None and op == "*":
        return _strided(combined(op, left.column, uniform(constant), UNKNOWN), abs(left.stride * constant))
    if op == "*" and left.column.is_uniform and right.column.is_uniform:
        return PerThread(uniform(0), gcd(left.stride, left.column[0]) * gcd(right.stride, right.column[0]))
    if op in ("/", "%") and constant and constant > 0 and min(left.column.numbers) >= 0:
        if left.stride % constant == 0:
            return _strided(
                combined(op, left.column, uniform(constant), UNKNOWN), left.stride // constant * (op == "/")
            )
        common = gcd(left.stride, constant)
        if op == "/" and len({number // common for number in left.column.numbers}) == 1:
            return SHARED_UNKNOWN
    return None


def _strided(column: Column | None, stride: int) -> PerThread | None:
    return PerThread(column, stride) if column else None


def _compared(op: str, left: PerThread, right: PerThread) -> PerThread | None:
    """Threads agree if, for every `k`, their differences fall on the same side of zero."""
    stride, difference = gcd(left.stride, right.stride), combined("-", left.column, right.column, UNKNOWN)
    if difference is None or op in ("==", "!="):
        return None
    bias = op in ("<=", ">")
    return (
        SHARED_UNKNOWN
        if (min(difference.numbers) - bias) // stride == (max(difference.numbers) - bias) // stride
        else None
    )
