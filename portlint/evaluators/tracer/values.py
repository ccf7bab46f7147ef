"""The kinds of value that only running code has. With those of `program`, they are all that there are."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeGuard, final

from portlint.evaluators.tracer.control import Guard
from portlint.evaluators.tracer.events import WaveOp
from portlint.knowledge.intrinsics import Intrinsic
from portlint.program.flags import LOOP
from portlint.program.model import Cast, Named, Value
from portlint.program.values import Binary, Select, Unary

_MOST_VISITS = 20_000
_MOST_CHOICES = 32


@final
@dataclass(eq=False, slots=True, repr=False)
class Parameter(Value):
    """Of the function that the trace starts from."""

    name: str = ""


@final
@dataclass(eq=False, slots=True, repr=False)
class FieldOf(Value):
    """A field of `args[0]` that nothing here has set."""

    name: str = ""


@final
@dataclass(eq=False, slots=True, repr=False)
class Elements(Value):
    """A local array: the element last stored, its address, and what the array held before."""


@final
@dataclass(eq=False, slots=True, repr=False)
class LoopVariable(Value):
    """At the top of a trip: its first value and, once the trip is traced, its next."""

    loop: Guard = field(kw_only=True)


@final
@dataclass(eq=False, slots=True, repr=False)
class AfterLoop(Value):
    """One of the first `choices` operands, after as many trips as the others allow."""

    choices: int = 0


@final
@dataclass(eq=False, slots=True, repr=False)
class Address(Value):
    """Of `root`, or of a field inside a local one."""

    path: tuple[str, ...] = ()


@final
@dataclass(eq=False, slots=True, repr=False)
class Offset(Value):
    """The address `args[0] + args[1]`."""


@final
@dataclass(eq=False, slots=True, repr=False)
class MemberAddress(Value):
    name: str = ""


@final
@dataclass(eq=False, slots=True, repr=False)
class Load(Value):
    """From memory that is not followed."""


@final
@dataclass(eq=False, slots=True, repr=False)
class Atomic(Value):
    """What an atomic function found."""


@final
@dataclass(eq=False, slots=True, repr=False)
class AtomicRef(Value):
    address: Value = field(kw_only=True)


@final
@dataclass(eq=False, slots=True, repr=False)
class ThreadIndex(Value):
    axis: int | None = None  # None for the linear index


@final
@dataclass(eq=False, slots=True, repr=False)
class Lane(Value):
    """A thread's place in its wave, as the hardware gives it."""


@final
@dataclass(eq=False, slots=True, repr=False)
class ThreadOwn(Value):
    """Something else that each thread has of its own, such as a clock."""


@final
@dataclass(eq=False, slots=True, repr=False)
class BlockIndex(Value):
    axis: int = 0


@final
@dataclass(eq=False, slots=True, repr=False)
class BlockSize(Value):
    axis: int = 0


@final
@dataclass(eq=False, slots=True, repr=False)
class GridSize(Value):
    axis: int = 0


@final
@dataclass(eq=False, slots=True, repr=False)
class Exchanged(Value):
    """The result of a shuffle, a ballot or a vote."""

    call: WaveOp = field(kw_only=True)


@final
@dataclass(eq=False, slots=True, repr=False)
class Collective(Value):
    """The result of a library's collective. `call` is given for one that spans a wave."""

    call: WaveOp | None = None


@final
@dataclass(eq=False, slots=True, repr=False)
class FirstLane(Value):
    """`args[0]` as one lane of the wave holds it."""


@final
@dataclass(eq=False, slots=True, repr=False)
class BlockVote(Value):
    """The result of a barrier, which all threads share."""

    asked: Value | None = None  # no operand, since the result does not differ between threads as this does


@final
@dataclass(eq=False, slots=True, repr=False)
class BitCount(Value):
    intrinsic: Intrinsic = field(kw_only=True)


@final
@dataclass(eq=False, slots=True, repr=False)
class Property(Value):
    """What the device reports to the host."""

    name: str = ""


@final
@dataclass(eq=False, slots=True, repr=False)
class Measured(Value):
    """A constant that libclang gave. How it was chosen is not known, so no rule may call it hard-coded."""


ARITHMETIC = frozenset({Binary, Unary, Named, Cast, Select, LoopVariable, AfterLoop})
_TERMS = ARITHMETIC | {Offset, MemberAddress}


def call_of(value: Value) -> WaveOp | None:
    """The operation across lanes whose result it is."""
    return value.call if isinstance(value, (Exchanged, Collective)) else None


def is_ballot(value: Value) -> TypeGuard[Exchanged]:
    return type(value) is Exchanged and value.call.kind == "ballot"


def walk(value: Value, enter: Callable[[Value], object] | None = None) -> Iterator[Value]:
    """The value and all that it depends on, nearest first. `enter` says whose operands to visit."""
    return _walk_from([value], enter)


def _walk_from(pending: list[Value], enter: Callable[[Value], object] | None) -> Iterator[Value]:
    seen, most = set(pending), _MOST_VISITS * len(pending)
    for current in pending:
        yield current
        if len(pending) < most and (enter is None or enter(current)):
            for operand in current.args:
                if operand not in seen:
                    seen.add(operand)
                    pending.append(operand)


def choices(value: Value) -> Iterator[Value]:
    """The value itself, or each of those that conditions choose it from."""
    pending = [value]
    for _, current in zip(range(_MOST_CHOICES), pending, strict=False):
        if type(current.bare) is Select:
            pending += current.bare.args[1:]
        else:
            yield current


def loop_variables(value: Value) -> Iterator[LoopVariable]:
    """Those among its terms."""
    parts = walk(value, lambda part: part.flags & LOOP and type(part) in _TERMS) if value.flags & LOOP else ()
    return (part for part in parts if type(part) is LoopVariable)


def terms(value: Value) -> Iterator[Value]:
    """What a number or an address is computed from by arithmetic alone, not through memory or unknown calls."""
    return walk(value, _is_a_term)


def terms_of_all(values: Iterable[Value]) -> Iterator[Value]:
    """Each once, where they have terms in common."""
    return _walk_from(list(dict.fromkeys(values)), _is_a_term)


def _is_a_term(value: Value) -> bool:
    return type(value) in _TERMS
