"""The kinds of value that a constant expression can have, and C's arithmetic on values."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeGuard, final

from portlint.preprocess.arithmetic import COMPARISONS, OPERATIONS
from portlint.program.flags import ARCH, CAPABILITY, DATA, INDIRECT, MASK, WARP_SIZE
from portlint.program.layout import Layout
from portlint.program.model import UNDEFINED, UNKNOWN, Argument, Cast, Named, Overloads, Type, Value
from portlint.program.types import BOOL, INT, common_type, promoted
from portlint.syntax import ir

_NOT_THROUGH_TESTS = ~(MASK | CAPABILITY | ARCH)
# Most operations are on small numbers, and these can overflow no type from `int` up.
_SMALL = 1 << 15
_NEVER_WRAP = frozenset({"+", "*", "/", "%", "&", "|", *COMPARISONS})


@final
@dataclass(eq=False, slots=True, repr=False)
class Number(Value):
    """An integer that is written down."""


@final
@dataclass(eq=False, slots=True, repr=False)
class Opaque(Value):
    """Any function of `args`."""

    is_closed: bool = False  # it is known to read no thread index of its own


@final
@dataclass(eq=False, slots=True, repr=False)
class Binary(Value):
    operator: str = ""  # C's, or `min` or `max`
    group_size: int = 0  # of the groups into which it cuts a thread index, if it does


@final
@dataclass(eq=False, slots=True, repr=False)
class Unary(Value):
    operator: str = ""  # `!`, `-` or `~`


@final
@dataclass(eq=False, slots=True, repr=False)
class Select(Value):
    """`args[0] ? args[1] : args[2]`, from a conditional or from two paths that join."""


@final
@dataclass(eq=False, slots=True, repr=False)
class Aggregate(Value):
    """`args[0]` with some fields given. An array's are named by their index."""

    fields: dict[str, Value] = field(default_factory=dict)


@final
@dataclass(eq=False, slots=True, repr=False)
class TemplateValue(Value):
    """A template parameter whose argument is not known."""

    name: str = ""


@final
@dataclass(eq=False, slots=True, repr=False)
class SizeOf(Value):
    layout: Layout = field(default_factory=Layout)


@final
@dataclass(eq=False, slots=True, repr=False)
class SameType(Value):
    """`std::is_same` where it cannot be told yet."""

    types: tuple[Type, ...] = ()


@final
@dataclass(eq=False, slots=True, repr=False)
class WaveWidth(Value):
    name: str = ""  # of the built-in variable or macro; empty for a function's result


@final
@dataclass(eq=False, slots=True, repr=False)
class Function(Value):
    """The name of some functions, or a lambda."""

    overloads: Overloads = field(kw_only=True)
    given: Sequence[Argument] = field(kw_only=True, default=())  # template arguments


TRUE = Number((), None, BOOL, 0, 1)
FALSE = Number((), None, BOOL, 0, 0)
ONE = Number((), None, INT, 0, 1)


def is_operation(value: Value, *operators: str) -> TypeGuard[Binary]:
    return type(value) is Binary and value.operator in operators


def is_negation(value: Value) -> bool:
    return type(value) is Unary and value.operator == "!"


def number(const: int, node: ir.Node | None, kind: Type = INT) -> Value:
    return Number((), node, kind, 0, kind.wrap(const))


def flags_of(values: Sequence[Value]) -> int:
    flags = 0
    for value in values:
        flags |= value.flags
    return flags


def opaque(node: ir.Node | None, args: Sequence[Value] = (), kind: Type = UNKNOWN, is_closed: bool = False) -> Value:
    return Opaque(tuple(args), node, kind, flags_of(args) & INDIRECT | DATA, None, None, is_closed)


def named(value: Value, node: ir.Node, name: str, flags: int = 0) -> Value:
    return Named((value,), node, value.type, value.flags | flags, value.const, value.root, name)


def aggregate(base: Value, fields: dict[str, Value], node: ir.Node, kind: Type) -> Value:
    given = tuple(fields.values())
    return Aggregate((base, *given), node, kind, base.flags | flags_of(given) & INDIRECT, None, None, fields)


def dim3(sizes: Sequence[Value], node: ir.Node, kind: Type) -> Value:
    return aggregate(UNDEFINED, dict(zip("xyz", (*sizes, ONE, ONE, ONE), strict=False)), node, kind)


def fold(op: str, left: int, right: int, kind: Type) -> int | None:
    """`left op right`, where `kind` is the type in which C computes it."""
    if 0 <= left < _SMALL and 0 < right < _SMALL and op in _NEVER_WRAP and kind.bits >= 32:
        return int(OPERATIONS[op](left, right))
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
                return Cast((side,), node, BOOL, side.flags & _NOT_THROUGH_TESTS, decisive)
    elif (op == "<" or op == ">=") and is_operation(rest := left.bare, "%") and rest.args[1].bare is right.bare:
        const = int(op == "<")
    if op in COMPARISONS or kind is BOOL:
        return Binary((left, right), node, BOOL, flags & _NOT_THROUGH_TESTS, const, None, op)
    return Binary((left, right), node, kind, flags & ~MASK if op == "%" or op == "/" else flags, const, None, op)


def unary(op: str, operand: Value, node: ir.Node | None) -> Value:
    const = operand.const
    if op == "!":
        const = None if const is None else int(not const)
        return Unary((operand,), node, BOOL, operand.flags & _NOT_THROUGH_TESTS, const, None, op)
    kind = promoted(operand.type)
    if const is not None:
        const = kind.wrap(-const if op == "-" else ~const)
    return Unary((operand,), node, kind, operand.flags, const, None, op)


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
    return Select((test, then, otherwise), node, kind, flags, None, then.root or otherwise.root)


def chosen_by(test: Value, value: Value, node: ir.Node) -> Value:
    """What a constant test has picked depends on all that the test does."""
    return Cast(
        (value, test), node, value.type, value.flags | test.flags & ~(MASK | CAPABILITY), value.const, value.root
    )


def converted(value: Value, kind: Type, node: ir.Node) -> Value:
    """The value as it is once stored in `kind`."""
    source = value.type
    if source is kind or kind.kind == "unknown" or kind.kind == "void":
        return value
    flags, const = value.flags, value.const
    if kind.kind == "int":
        if source.kind == "int" and source.bits == kind.bits and source.signed == kind.signed:
            return value
        flags &= ~MASK if kind.bits < source.bits else -1
        const = None if const is None else kind.wrap(const)
    elif kind.kind == "bool" or kind.kind == "float":
        flags &= ~MASK
        const = None if const is None or kind.kind == "float" else kind.wrap(const)
    elif kind.kind != "pointer" and (source.kind in ("record", "external") or type(value) is Function):
        return value
    return Cast((value,), node, kind, flags, const, value.root)


def as_constant(value: Value, node: ir.Node) -> Value:
    """Where the language wants a constant. If `warpSize` is none, that is this place's fault and no later one's."""
    if not value.flags & WARP_SIZE:
        return value
    return Cast((value,), node, value.type, value.flags & ~WARP_SIZE, value.const)
