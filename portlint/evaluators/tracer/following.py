"""Which calls are worth following, and for how long. Each trace has a budget of its own."""

from __future__ import annotations

from collections import Counter
from typing import final

from portlint.evaluators.tracer.control import Cell, Operand
from portlint.evaluators.tracer.state import State
from portlint.knowledge.ordering import SIGNALS
from portlint.program.flags import CAPABILITY, GROUP, LIMIT, LOOP, MASK, THREAD, WAVE
from portlint.program.model import Callee, Type, Value
from portlint.program.relevance import SMALL, Idle
from portlint.program.triggers import HOST, THREADS, TOGETHER, UNPORTABLE, asks_for_shared_memory
from portlint.program.types import scalar
from portlint.program.values import Function
from portlint.syntax import ir

_MOST_CALL_DEPTH = 24
_HOLD_SIZES = ("dim3", "pair", "tuple", "optional")
_MOST_UNROLLED = 6
_MOST_FOREIGN_DEPTH = 4  # of idle helpers from other files, one inside the other

# Sizes and allowances are in `bulk`.
_LARGE = 100
_LARGE_ON_HOST = 20
_PER_TRACE = 20_000
_FOR_SIDE_HELPERS = 800  # all together
_PER_HELPER = 400
_PER_SIDE_HELPER = 80
_PER_LARGE_CALLEE = 300
_FOR_NEW_ARGUMENTS = 1200


@final
class Following:
    __slots__ = ("_aside", "_publishes", "_source", "_spent", "_state", "_total", "_viewpoint", "_ways")

    def __init__(self, state: State) -> None:
        self._state = state
        self._viewpoint = state.viewpoint
        self._source = state.viewpoint.program.source
        self._spent: Counter[ir.Function] = Counter()
        self._total = self._aside = 0
        self._publishes: bool | None = None
        self._ways: set[tuple[object, ...]] = set()

    def stays_idle(self, idle: Idle, operands: list[Operand]) -> bool:
        """Whether these arguments leave a function that matters to no rule by itself without interest."""
        values = [operand.value for operand in operands]
        if _are_of_interest(values):
            return False
        if idle.takes_references and any(_may_be_a_size(value.type) for value in values):
            return False
        if idle.is_small and self._is_given_a_lane_or_a_size(values, idle.is_own):
            return False
        if idle.is_small and self._may_be_published(values):
            return False
        if idle.is_small and (points_to_shared(values) or any(type(value.bare) is Function for value in values)):
            return not idle.is_own and self._is_far_aside()
        has_numbers = not values or any(value.type.kind in ("int", "bool") for value in values)
        return not idle.may_give_an_index or not (idle.is_own or (has_numbers and not self._is_far_aside()))

    def may_set_up(self) -> bool:
        """Charge for one default value of a field."""
        self._aside += 1
        return self._aside <= _FOR_SIDE_HELPERS

    def _is_given_a_lane_or_a_size(self, values: list[Value], is_own: bool) -> bool:
        """A helper may step from the hardware's lane by a fixed width, or hold a request against a capacity."""
        held = [value.root.value if type(value.root) is Cell else value for value in values]
        numbers = [value for value in held if value.type.kind in ("int", "record") and value.const is None]
        if self._viewpoint.device:
            return any(value.flags & GROUP and (value.flags & WAVE or value.type.kind == "record") for value in numbers)
        return is_own and bool(numbers) and asks_for_shared_memory(self._state.trace.root.view.text)

    def _may_be_published(self, values: list[Value]) -> bool:
        """They lead to global memory, and the traced function or one that it calls may signal to other blocks."""
        if not self._viewpoint.device or not any(value.root and value.root.space == "global" for value in values):
            return False
        if self._publishes is None:
            words, unit = self._state.trace.root.view.words, self._viewpoint.program.unit
            callees = [each.words for name in unit.declared_among(words) for each in unit.declarations(name)]
            self._publishes = not all(map(SIGNALS.isdisjoint, [words, *callees]))
        return self._publishes

    def _is_far_aside(self) -> bool:
        frames = self._state.frame.chain()
        abroad = sum(f.function is not None and f.function.view.source is not self._source for f in frames)
        return abroad >= _MOST_FOREIGN_DEPTH or self._aside > _FOR_SIDE_HELPERS

    def is_worth_following(self, callee: Callee, operands: list[Operand], this: Value | None) -> bool:
        function, frame, exact = callee.function, self._state.frame, self._state.exact
        if function.lower_body is None or frame.depth >= _MOST_CALL_DEPTH:
            return False
        if exact and exact.is_in_a_new_instance() and self._is_central(function):
            return True  # each instantiation is new code, however often its template has been followed
        if not function.is_lambda and not self._matters(callee, operands, this):
            return False
        is_constant = "constexpr" in function.specifiers and all(o.value.const is not None for o in operands)
        under_way = [outer.callee for outer in frame.chain() if outer.function is function]
        if under_way and not is_constant and not self._unrolls(callee, under_way, operands):
            return False
        return self._can_afford(function, operands, bool(under_way) and not is_constant)

    def _unrolls(self, callee: Callee, under_way: list[Callee | None], operands: list[Operand]) -> bool:
        """A template that calls itself with other numbers, to repeat a step of a shuffle."""
        numbers = callee.numbers
        if None in numbers or len(under_way) > _MOST_UNROLLED or any(not c or c.numbers == numbers for c in under_way):
            return False
        steps = [callee.function, *(operand.value.bare.node for operand in operands)]
        return any(type(step) is ir.Function and "shfl" in step.text.lower() for step in steps)

    def _can_afford(self, function: ir.Function, operands: list[Operand], is_a_step: bool) -> bool:
        size, on_device = function.bulk, self._viewpoint.device
        if self._total > _PER_TRACE:
            self._state.trace.over_budget = True
            return False
        is_central = is_a_step or function.view.source is self._source or self._is_central(function)
        if size > (_LARGE if on_device else _LARGE_ON_HOST) and not function.is_lambda:
            # Other constants, or other arguments that differ between threads, can open other paths to a barrier.
            is_new = on_device and self._is_a_new_way_to_call(function, operands)
            if self._spent[function] + size > max(_FOR_NEW_ARGUMENTS if is_new else _PER_LARGE_CALLEE, size):
                return False
        elif self._spent[function] > (_PER_HELPER if is_central else _PER_SIDE_HELPER):
            return False
        if not is_central:
            if self._aside > _FOR_SIDE_HELPERS:
                return False
            self._aside += size
        self._spent[function] += size
        self._total += size
        return True

    def _is_central(self, function: ir.Function) -> bool:
        """As opposed to a helper that only computes something."""
        return bool(self._viewpoint.relevance.of_function(function) & (TOGETHER if self._viewpoint.device else HOST))

    def _is_a_new_way_to_call(self, function: ir.Function, operands: list[Operand]) -> bool:
        way = (function, *((operand.value.const, operand.value.flags & (THREAD | LOOP)) for operand in operands))
        is_new = way not in self._ways
        self._ways.add(way)
        return is_new

    def _matters(self, callee: Callee, operands: list[Operand], this: Value | None) -> bool:
        function, values, viewpoint = callee.function, [operand.value for operand in operands], self._viewpoint
        if _are_of_interest(values):
            return True
        reach, size = viewpoint.relevance.of_function(function), function.bulk
        is_own = function.view.source is self._source
        if viewpoint.device:
            if reach & (THREADS | TOGETHER) or (is_own and reach & UNPORTABLE):
                return True
        elif reach & HOST and viewpoint.program.on_host.is_within_reach(function.view.declaration, size):
            return True
        if size < SMALL and self._is_given_a_lane_or_a_size(values, is_own):
            return True
        if size < SMALL and self._may_be_published(values):
            return True
        if not is_own and self._is_far_aside():
            return False
        if any(type(value.bare) is Function for value in values) or (size < SMALL and points_to_shared(values)):
            return True
        if "constexpr" in function.specifiers and size < _LARGE and all(value.const is not None for value in values):
            return True
        sets_a_field = this is not None and type(this.root) is Cell and any(value.const for value in values)
        return size < SMALL and (sets_a_field or self._may_give_an_index(callee))

    def _may_give_an_index(self, callee: Callee) -> bool:
        kind = self._state.resolver.calls.result_type(callee)
        if kind.kind == "void":
            return any(map(_is_an_integer_result, callee.function.parameters))
        is_data = kind.kind in ("float", "vector") or (kind.kind == "external" and kind.name not in _HOLD_SIZES)
        return not is_data and (self._viewpoint.device or kind.kind != "pointer")


def points_to_shared(values: list[Value]) -> bool:
    return any(value.root and value.root.space == "shared" for value in values)


def _may_be_a_size(kind: Type) -> bool:
    return kind.kind in ("int", "bool", "record") or kind.name == "dim3"


def _are_of_interest(values: list[Value]) -> bool:
    """To any function: a mask, something that the device reported, or the name of a function."""
    for value in values:
        if value.flags & (MASK | CAPABILITY | LIMIT):
            return True
        if value.const is None and type(bare := value.bare) is Function and type(bare.node) is not ir.Function:
            return True
    return False


def _is_an_integer_result(parameter: ir.Variable) -> bool:
    shape = parameter.type
    is_integer = isinstance(shape.base, ir.Name) and scalar(shape.base.name).kind in ("int", "bool")
    return is_integer and shape.reference and not shape.const
