"""Symbolic values. A value is the expression that computes it, so it is its own evidence."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from portlint.analysis.model.types import BOOL, INT, UNKNOWN, Type, common_type, promoted
from portlint.preprocess.arithmetic import COMPARISONS, OPERATIONS
from portlint.syntax import ir

if TYPE_CHECKING:
    from portlint.analysis.model.scopes import Cell

# What a value depends on. These bits spare most questions a walk through the graph.
THREAD = 1 << 0  # a thread index, or anything else that differs from thread to thread
LOOP = 1 << 1  # a variable that a loop changes; its later values are not in the other bits yet
DATA = 1 << 2  # an argument, memory, or something not understood
BLOCK = 1 << 3  # blockIdx or gridDim
TEMPLATE = 1 << 4  # a template parameter
RUNTIME = 1 << 5  # a variable or parameter: known here, perhaps, but no constant to the compiler
GROUP = 1 << 6  # a thread index divided into groups of 32 or 64
POLL = 1 << 7  # an atomic or volatile read
LIMIT = 1 << 8  # a capacity or name that the device reported
EXCHANGE = 1 << 9  # what other lanes hold: a shuffle, vote or wave collective
WAVE = 1 << 10  # the wave width, by whatever route
WARP_SIZE = 1 << 11  # the built-in `warpSize`
ARCH = 1 << 12  # a number that architecture macros chose
MASK = 1 << 13  # one bit per lane
CAPABILITY = 1 << 14  # a device's major or minor

# The bits that pass from an address to what is loaded, and from a condition to what it selects.
INDIRECT = THREAD | LOOP | DATA | BLOCK | TEMPLATE | RUNTIME | GROUP | POLL | LIMIT | EXCHANGE
_NOT_THROUGH_TESTS = ~(MASK | CAPABILITY | ARCH)
_MOST_VISITS = 20_000
_MOST_CHOICES = 32


class Value:
    """`op` is a C operator over `args`, or one of these:

    number, undefined, opaque (any function of `args`), parameter, template, sizeof, function, group, property
    name (a binding of `args[0]`), cast, select, min, max, bits (a count of bits), record, field, array
    loop (at the top of a trip: first value, next value), after (what a loop leaves)
    address, offset, member, load, atomic
    thread, lane, block_index, block_size, grid_size, wave, per_thread
    shuffle, ballot, vote, collective, block_vote
    """

    __slots__ = ("args", "const", "flags", "info", "node", "op", "root", "type")

    def __init__(
        self,
        op: str,
        args: Sequence[Value],
        node: ir.Node | None,
        kind: Type = UNKNOWN,
        flags: int = 0,
        const: int | None = None,
        info: Any = None,
        root: Cell | None = None,
    ) -> None:
        self.op = op
        self.args = args
        self.node = node
        self.type = kind
        self.flags = flags
        self.const = const
        self.info = info
        self.root = root  # the variable that an address points into

    def __repr__(self) -> str:
        return f"<{self.op} {self.const} {self.node!r}>"

    @property
    def bare(self) -> Value:
        """The value without the names and casts round it."""
        value = self
        while value.op == "name" or value.op == "cast":
            value = value.args[0]
        return value


TRUE = Value("number", (), None, BOOL, 0, 1)
FALSE = Value("number", (), None, BOOL, 0, 0)
UNDEFINED = Value("undefined", (), None, UNKNOWN, DATA)


def number(const: int, node: ir.Node | None, kind: Type = INT) -> Value:
    return Value("number", (), node, kind, 0, kind.wrap(const))


def flags_of(values: Sequence[Value]) -> int:
    flags = 0
    for value in values:
        flags |= value.flags
    return flags


def opaque(node: ir.Node | None, args: Sequence[Value] = (), kind: Type = UNKNOWN) -> Value:
    return Value("opaque", args, node, kind, flags_of(args) & INDIRECT | DATA)


def named(value: Value, node: ir.Node, name: str, flags: int = 0) -> Value:
    return Value("name", (value,), node, value.type, value.flags | flags, value.const, name, value.root)


def fold(op: str, left: int, right: int, kind: Type) -> int | None:
    """`left op right`, where `kind` is the type in which C computes it."""
    if op == "<<" or op == ">>":
        if not 0 <= right < (kind.bits or 64):
            return None
    elif op in ("min", "max"):
        return (min if op == "min" else max)(kind.wrap(left), kind.wrap(right))
    elif (op == "/" or op == "%") and not kind.wrap(right):
        return None
    else:
        right = kind.wrap(right)
    result = int(OPERATIONS[op](kind.wrap(left), right))
    return None if result.bit_length() > 128 else result if op in COMPARISONS else kind.wrap(result)


def operand_type(op: str, left: Value, right: Value) -> Type:
    if op == "&&" or op == "||":
        return BOOL
    return promoted(left.type) if op == "<<" or op == ">>" else common_type(left.type, right.type)


def binary(op: str, left: Value, right: Value, node: ir.Node | None) -> Value:
    kind, flags, const = operand_type(op, left, right), left.flags | right.flags, None
    if left.const is not None and right.const is not None:
        const = fold(op, left.const, right.const, kind)
    elif kind is BOOL:
        decisive = int(op == "||")
        for side in (left, right):
            if side.const is not None and bool(side.const) == decisive:
                return Value("cast", (side,), node, BOOL, side.flags & _NOT_THROUGH_TESTS, decisive)
    elif op in ("<", ">=") and left.bare.op == "%" and left.bare.args[1].bare is right.bare:
        const = int(op == "<")
    if op in COMPARISONS or kind is BOOL:
        return Value(op, (left, right), node, BOOL, flags & _NOT_THROUGH_TESTS, const)
    return Value(op, (left, right), node, kind, flags & ~MASK if op in ("%", "/") else flags, const)


def unary(op: str, operand: Value, node: ir.Node | None) -> Value:
    const = operand.const
    if op == "!":
        return Value(
            op, (operand,), node, BOOL, operand.flags & _NOT_THROUGH_TESTS, None if const is None else int(not const)
        )
    kind = promoted(operand.type)
    if const is not None:
        const = kind.wrap(-const if op == "-" else ~const)
    return Value("negate" if op == "-" else op, (operand,), node, kind, operand.flags, const)


def both(left: Value, right: Value) -> Value:
    return right if left is TRUE else left if right is TRUE else binary("&&", left, right, None)


def select(test: Value, then: Value, otherwise: Value, node: ir.Node | None) -> Value:
    if then is otherwise or test is TRUE:
        return then
    if then.const is not None and then.const == otherwise.const:
        return then
    kind = then.type if then.type is otherwise.type or otherwise is UNDEFINED else otherwise.type
    if (then.type.kind, otherwise.type.kind) in (("int", "int"), ("int", "bool"), ("bool", "int")):
        kind = common_type(then.type, otherwise.type)
    flags = then.flags | otherwise.flags | test.flags & INDIRECT
    return Value("select", (test, then, otherwise), node, kind, flags, None, None, then.root or otherwise.root)


def walk(value: Value, enter: Callable[[Value], object] | None = None) -> Iterator[Value]:
    """The value and all that it depends on, nearest first. `enter` says whose operands to visit."""
    pending, seen = [value], {value}
    for current in pending:
        yield current
        if len(pending) < _MOST_VISITS and (enter is None or enter(current)):
            for operand in current.args:
                if operand not in seen:
                    seen.add(operand)
                    pending.append(operand)


ARITHMETIC = frozenset({*OPERATIONS, "name", "cast", "select", "min", "max", "negate", "~", "!", "loop", "after"})
_TERMS = ARITHMETIC | {"offset", "member"}


def choices(value: Value) -> Iterator[Value]:
    """The value itself, or each of those that conditions choose it from."""
    pending = [value]
    for _, current in zip(range(_MOST_CHOICES), pending, strict=False):
        if current.bare.op == "select":
            pending += current.bare.args[1:]
        else:
            yield current


def loop_variables(value: Value) -> Iterator[Value]:
    """Those among its terms."""
    parts = walk(value, lambda part: part.flags & LOOP and part.op in _TERMS) if value.flags & LOOP else ()
    return (part for part in parts if part.op == "loop")


def terms(value: Value) -> Iterator[Value]:
    """What a number or an address is computed from by arithmetic alone, not through memory or unknown calls."""
    return walk(value, lambda part: part.op in _TERMS)
