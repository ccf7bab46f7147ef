"""What the built-in functions and library classes do."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from portlint.knowledge.tables import load_table

_TABLE = load_table("intrinsics")


class Intrinsic(NamedTuple):
    name: str
    kind: str  # a section of `[functions]` in the table
    operation: str  # a key of that section
    is_masked: bool  # its first argument names the lanes that take part
    bits: int  # of a bit count's operand


def _by_name(section: str) -> dict[str, str]:
    return {name: kind for kind, names in _TABLE[section].items() for name in names}


INTRINSICS = {
    name: Intrinsic(
        name, kind, operation, name in _TABLE["forms"]["masked"], 64 if name in _TABLE["forms"]["wide"] else 32
    )
    for kind, operations in _TABLE["functions"].items()
    for operation, names in operations.items()
    for name in names
}
FUNCTIONS = {name: intrinsic.kind for name, intrinsic in INTRINSICS.items()}
COORDINATES: dict[str, str] = _TABLE["coordinates"]
# Each with the variable that it is a member of, and its axis.
HIP_COORDINATES = {
    f"hip{name[0].upper()}{name[1:]}_{axis}": (name, index) for name in COORDINATES for index, axis in enumerate("xyz")
}
GROUPS: dict[str, Literal["grid", "block", "wave"]] = _TABLE["groups"]
EXTENTS = frozenset[str](_TABLE["extents"]["names"])
ASSEMBLY = {what: re.compile(pattern) for what, pattern in _TABLE["assembly"].items()}
COLLECTIVES = _by_name("collectives")
STAGED_COLLECTIVES = frozenset(_TABLE["staged_collectives"]["names"])
PROPERTIES = _by_name("properties")
NAME_TESTS: dict[str, tuple[int, int]] = {name: tuple(row) for name, row in _TABLE["name_tests"].items()}
ATOMIC_METHODS: dict[str, str] = _TABLE["atomic_methods"]
CONSTANTS: dict[str, tuple[int, str]] = {name: tuple(row) for name, row in _TABLE["constants"].items()}
SCALAR_BYTES: dict[str, dict[str, int]] = {kind: _TABLE[kind] for kind in ("signed", "unsigned", "floating")}
MASKLESS = frozenset({"__shfl", "__shfl_up", "__shfl_down", "__shfl_xor", "__ballot", "__any", "__all"})
SYNC_BUILTINS_BY_DEFAULT = tuple(_TABLE["releases"]["default"])
is_harmless = lru_cache(maxsize=4096)(re.compile(_TABLE["harmless"]["pattern"]).fullmatch)


def named(*kinds: str) -> frozenset[str]:
    return frozenset(name for name, kind in FUNCTIONS.items() if kind in kinds)


def concerning(concern: str) -> frozenset[str]:
    """The words that give code a concern of the table."""
    row = _TABLE["concerns"][concern]
    kinds = set(row.get("functions", ()))
    names = (name for name, each in INTRINSICS.items() if kinds & {each.kind, f"{each.kind}.{each.operation}"})
    return frozenset((*names, *row["words"], *((*GROUPS, *COLLECTIVES) if concern == "together" else ())))


def intrinsic_called(name: str, qualifier: str = "") -> Intrinsic | None:
    return INTRINSICS.get(name) or (INTRINSICS.get(f"{qualifier}::{name}") if qualifier else None)


def source_lane(operation: str, lane: int, selector: int, width: int) -> int:
    """The lane whose value a shuffle gives to `lane`: its own, where the source would lie outside its group."""
    first = lane & -width
    if operation == "index":
        return first + selector % width
    source = lane ^ selector if operation == "xor" else lane - selector if operation == "up" else lane + selector
    # A butterfly may read from the groups below its own.
    return source if (0 if operation == "xor" else first) <= source < first + width else lane


def count_bits(intrinsic: Intrinsic, operand: int) -> int:
    """The result of a `bit_count`."""
    bits, operation = intrinsic.bits, intrinsic.operation
    operand &= (1 << bits) - 1
    if operation == "ones":
        return operand.bit_count()
    if operation == "leading_zeros":
        return bits - operand.bit_length()
    if operation == "reverse":
        return int(f"{operand:0{bits}b}"[::-1], 2)
    first_set = (operand & -operand).bit_length()
    return first_set if operation == "first_set" else first_set - 1 if operand else bits


def property_of_attribute(attribute: str) -> str | None:
    return next((kind for name, kind in PROPERTIES.items() if attribute.endswith(name)), None)


def first_release(name: str) -> tuple[int, int]:
    """The first ROCm release that can have a masked intrinsic."""
    releases = _TABLE["releases"]
    major, minor = releases["default" if name.startswith(tuple(releases["not_before_default"])) else "opt_in"]
    return major, minor
