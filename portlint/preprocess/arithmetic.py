"""The value of an `#if` expression whose macros are already expanded."""

import operator
from collections.abc import Callable
from itertools import accumulate

from portlint import limits
from portlint.errors import LimitExceeded
from portlint.preprocess.lexer import NAMED_OPERATORS, integer

# Gives the value of `name`, or of `name(operand)`.
Names = Callable[[str, str | None], int]
_Number = tuple[int, bool]  # value, and whether it is unsigned

_WORD = 1 << 64
_ALTERNATIVES = {**NAMED_OPERATORS, "true": "1", "false": "0", "<<<": "<<", ">>>": ">>"}
_RANKS = {
    spelling: rank
    for rank, level in enumerate(("||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"), 1)
    for spelling in level.split()
}


def _quotient(left: int, right: int) -> int:
    quotient = abs(left) // abs(right)
    return quotient if (left < 0) == (right < 0) else -quotient


COMPARISONS: dict[str, Callable[[int, int], int]] = {
    "<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge, "==": operator.eq, "!=": operator.ne,
}  # fmt: skip
# As C computes them, before the result is cut to its type. Division by zero and wild shifts raise.
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    **COMPARISONS,
    "+": operator.add, "-": operator.sub, "*": operator.mul, "&": operator.and_, "|": operator.or_, "^": operator.xor,
    "/": _quotient,
    "%": lambda left, right: left - right * _quotient(left, right),
    "<<": lambda left, right: left << min(right, 128),
    ">>": operator.rshift,
    "&&": lambda left, right: bool(left and right),
    "||": lambda left, right: bool(left or right),
}  # fmt: skip


def evaluate(tokens: list[str], names: Names) -> int:
    """A malformed expression counts as far as it can be read."""
    if len(tokens) > limits.NESTING and max(accumulate((t == "(") - (t == ")") for t in tokens)) > limits.NESTING:
        raise LimitExceeded(f"brackets in a condition go deeper than the nesting limit of {limits.NESTING}")
    return _Parser(tokens, names).sequence()[0]


class _Parser:
    def __init__(self, tokens: list[str], names: Names) -> None:
        self._tokens = [_ALTERNATIVES.get(token, token) for token in reversed(tokens)]
        self._names = names

    def _peek(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def _take(self) -> str:
        return self._tokens.pop() if self._tokens else ""

    def sequence(self) -> _Number:
        value = self._conditional()
        while self._peek() == ",":
            self._take()
            value = self._conditional()
        return value

    def _conditional(self) -> _Number:
        test = self._binary(1)
        if self._peek() != "?":
            return test
        self._take()
        chosen = self.sequence()
        self._take()
        other = self._conditional()
        return _cut((chosen if test[0] else other)[0], chosen[1] or other[1])

    def _binary(self, lowest: int) -> _Number:
        left = self._unary()
        while (rank := _RANKS.get(self._peek(), 0)) >= lowest:
            left = _apply(self._take(), left, self._binary(rank + 1))
        return left

    def _unary(self) -> _Number:
        token = self._take()
        if token in ("!", "-", "+", "~"):
            value, unsigned = self._unary()
            return (
                (int(not value), False)
                if token == "!"
                else _cut({"-": -value, "~": ~int(value)}.get(token, value), unsigned)
            )
        if token == "(":
            inner = self.sequence()
            self._take()
            return inner
        if token.isidentifier():
            return self._names(token, self._operand(token)), False
        value = integer(token) or 0
        return _cut(value, value >= _WORD // 2 or (token[:1].isdigit() and "u" in token.lower()))

    def _operand(self, name: str) -> str | None:
        if self._peek() != "(":
            return self._take() if name == "defined" else None
        parts, depth = [self._take()], 1
        while depth and self._tokens:
            parts.append(self._take())
            depth += (parts[-1] == "(") - (parts[-1] == ")")
        return "".join(parts[1:-1])


def _cut(value: int, unsigned: bool) -> _Number:
    value %= _WORD
    return (value if unsigned or value < _WORD // 2 else value - _WORD), unsigned


def _apply(spelling: str, left: _Number, right: _Number) -> _Number:
    if spelling in ("<<", ">>"):
        # GCC takes a negative count for a shift the other way.
        spelling = "<<" if (spelling == "<<") == (right[0] >= 0) else ">>"
        return _cut(OPERATIONS[spelling](left[0], abs(right[0])), left[1])
    unsigned = left[1] or right[1]
    try:
        value = int(OPERATIONS[spelling](_cut(left[0], unsigned)[0], _cut(right[0], unsigned)[0]))
    except ZeroDivisionError:
        value = 0
    return _cut(value, unsigned and spelling not in COMPARISONS and spelling not in ("&&", "||"))
