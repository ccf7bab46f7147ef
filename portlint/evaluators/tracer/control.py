"""How control gets to a place: the calls made and the conditions passed."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, final

from portlint.program.model import Callee, Value, Variable
from portlint.program.values import TRUE
from portlint.syntax import ir

JumpKind = Literal["break", "continue", "return", "goto", "exit"]  # `exit` leaves the kernel


@final
@dataclass(eq=False, slots=True, repr=False)
class Cell(Variable):
    """A local variable, whose value is followed. All others are memory."""

    born: int = 0
    alias: Value | None = None  # the address that a reference stands for


@final
@dataclass(eq=False, slots=True, repr=False)
class Operand:
    node: ir.Node
    value: Value
    address: Value | None  # kept where working it out again would repeat its side effects


@final
@dataclass(eq=False, slots=True)
class Frame:
    function: ir.Function | None  # None outside any function
    call: ir.Node | None = None
    parent: Frame | None = None
    depth: int = 0
    callee: Callee | None = None

    def chain(self) -> list[Frame]:
        """This frame, then its callers."""
        frames = [self]
        while (caller := frames[-1].parent) is not None:
            frames.append(caller)
        return frames


@final
@dataclass(eq=False, slots=True)
class Guard:
    """One condition that the threads at a place have passed. The guard without a parent is the function's start."""

    parent: Guard | None
    test: Value
    holds: bool  # which outcome leads on
    kind: Literal["branch", "loop", "trap"] | JumpKind  # a jump's kind means "did not take that jump"
    node: ir.Node
    frame: Frame
    runs: bool = True  # false in code that is compiled but that this target never executes
    constexpr: bool = False
    exits: list[Guard] | None = None  # for a loop: the jumps that leave it
    tests_first: bool = True  # false for `do`

    def chain(self) -> list[Guard]:
        """Outermost first."""
        guards, guard = [], self
        while guard.parent:
            guards.append(guard)
            guard = guard.parent
        return guards[::-1]

    def is_within(self, other: Guard) -> bool:
        guard: Guard | None = self
        while guard and guard is not other:
            guard = guard.parent
        return guard is other

    @property
    def loops(self) -> list[Guard]:
        return [guard for guard in self.chain() if guard.kind == "loop"]


@final
@dataclass(eq=False, slots=True)
class Escape:
    """A jump that has not reached its target yet."""

    kind: JumpKind
    node: ir.Node
    label: str = ""
    result: Value | None = None
    test: Value = TRUE  # when it is taken, counted from the start of the innermost open region
    guard: Guard | None = None  # where it stands in that region
    values: dict[Cell, Value] = field(default_factory=dict)  # of the cells changed before it
