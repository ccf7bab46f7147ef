"""Addresses in a normal form, so that two accesses can be compared thread by thread."""

from collections import Counter
from typing import NamedTuple

from portlint.analysis.lanes.columns import Column, combined, uniform
from portlint.analysis.lanes.threads import Threads
from portlint.analysis.model.types import UNKNOWN
from portlint.analysis.model.values import Value

_MOST_DEPTH = 16

Symbol = tuple[int, object]  # a dimension, and a term of the index there that is not known


class AddressForm(NamedTuple):
    """Two accesses meet where their symbols are equal and so are their entries in every column."""

    symbols: frozenset[tuple[Symbol, int]]
    columns: tuple[Column, ...]  # one per dimension
    varies_unknowably: bool

    def slot(self, thread: int) -> tuple[int, ...]:
        return tuple(column[thread] for column in self.columns)


def address_form(address: Value, threads: Threads) -> AddressForm:
    form = _Form(threads)
    form.add_address(address)
    symbols = frozenset((symbol, factor) for symbol, factor in form.symbols.items() if factor)
    return AddressForm(symbols, tuple(form.columns), form.varies_unknowably)


class _Form:
    def __init__(self, threads: Threads) -> None:
        self.symbols: Counter[Symbol] = Counter()
        self.columns = [uniform(0)]
        self.varies_unknowably = False
        self._threads = threads

    def add_address(self, address: Value) -> None:
        if address.op in ("name", "cast"):
            self.add_address(address.args[0])
            inner = address.args[0].type
            if address.type.kind == "array":
                self.columns += [uniform(0)] * (inner.kind == "pointer" and address.args[0].op == "offset")
            elif (
                address.op == "cast"
                and inner.element
                and address.type.element
                and not inner.element.is_same(address.type.element)
            ):
                self._new_dimension(address.type.element.name)
        elif address.op == "offset":
            self.add_address(address.args[0])
            self._add_index(address.args[1], 1, 0)
        elif address.op == "member":
            self.add_address(address.args[0])
            self._new_dimension(address.info)
        elif address.op != "address":
            self._add_symbol(address, 1)

    def _new_dimension(self, label: str) -> None:
        self.symbols[len(self.columns), label] += 1
        self.columns.append(uniform(0))

    def _add_index(self, index: Value, factor: int, depth: int) -> None:
        index, threads = index.bare, self._threads
        if exact := threads.exact(index):
            scaled = combined("*", exact, uniform(factor), UNKNOWN) or exact
            self.columns[-1] = combined("+", self.columns[-1], scaled, UNKNOWN) or scaled
        elif index.op in ("+", "-") and depth < _MOST_DEPTH:
            self._add_index(index.args[0], factor, depth + 1)
            self._add_index(index.args[1], factor if index.op == "+" else -factor, depth + 1)
        elif index.op == "*" and (numbers := [threads.number(side) for side in index.args]) != [None, None]:
            self._add_index(index.args[numbers[0] is not None], factor * (numbers[0] or numbers[1] or 0), depth + 1)
        else:
            self._add_symbol(index, factor)

    def _add_symbol(self, value: Value, factor: int) -> None:
        self.varies_unknowably |= not self._threads.is_uniform(value)
        self.symbols[len(self.columns), _key(value, 0)] += factor


def _key(value: Value, depth: int) -> object:
    """Equal for expressions that are written alike."""
    value = value.bare
    if value.const is not None:
        return value.const
    if value.op in ("thread", "block_index", "block_size", "grid_size"):
        return value.op, value.info
    if value.op in ("+", "-", "*", "/", "%", "&", ">>", "<<") and depth < 4:
        return value.op, *(_key(side, depth + 1) for side in value.args)
    return value
