"""The built-in types, C's conversions between them, and whether two types are one."""

from collections.abc import Sequence

from portlint.knowledge.fp8 import FORMATS
from portlint.knowledge.intrinsics import SCALAR_BYTES
from portlint.program.model import UNKNOWN, Argument, Kind, Type, Value

VOID = Type("void", "void")
# What `enable_if<false>` and a missing member give. Only the choice between templates tells it from `UNKNOWN`.
INVALID = Type("unknown")
OPEN_PACK = Type("template", "...")  # any number of arguments, from a pack that is not known

_MOST_DEPTH = 6


def _builtin_types() -> dict[str, Type]:
    numbers = {
        name: Type("float", name, 32 if "x4" in name else 16 if "x2" in name else 8)
        for name in FORMATS
        if not name.isupper()
    }
    for family, sizes in reversed(SCALAR_BYTES.items()):
        kind: Kind = "float" if family == "floating" else "int"
        numbers |= {name: Type(kind, name, size * 8, family == "signed") for name, size in sizes.items()}
    vectors = {
        f"{name}{count}": Type("vector", f"{name}{count}", element.bits * count, element=element)
        for name, element in numbers.items()
        for count in range(1, 5)
    }
    return {**vectors, **numbers, "bool": Type("bool", "bool", 8)}


_BUILTIN_TYPES = _builtin_types()


def builtin_type(name: str) -> Type | None:
    return _BUILTIN_TYPES.get(name)


def scalar(name: str) -> Type:
    return _BUILTIN_TYPES.get(name, UNKNOWN)


BOOL, INT, UNSIGNED, UNSIGNED_LONG = scalar("bool"), scalar("int"), scalar("unsigned int"), scalar("unsigned long")


def promoted(kind: Type) -> Type:
    return INT if kind.kind == "bool" or (kind.kind == "int" and kind.bits < 32) else kind


def decayed(kind: Type) -> Type:
    """An array as it is handed on."""
    return (kind.element or UNKNOWN).pointer(kind.volatile) if kind.kind == "array" else kind


def common_type(left: Type, right: Type) -> Type:
    """C's usual arithmetic conversions."""
    if left is right and left.bits >= 32:
        return left
    if left.bits < 32 or right.bits < 32:
        left, right = promoted(left), promoted(right)
    if left.kind == right.kind == "int":
        return left if left.bits > right.bits or (left.bits == right.bits and not left.signed) else right
    if "float" in (left.kind, right.kind):
        return left if left.kind == "float" else right
    return UNKNOWN


def is_same(left: Argument, right: Argument, depth: int = 0) -> bool | None:
    """Of two types or two constants. None where either is not known well enough."""
    if isinstance(left, Value) and isinstance(right, Value):
        return left.const == right.const if None not in (left.const, right.const) else left.bare is right.bare or None
    if isinstance(left, Value) or isinstance(right, Value) or depth > _MOST_DEPTH:
        return None
    if left.kind in ("unknown", "template") or right.kind in ("unknown", "template"):
        return None
    if left.kind != right.kind:
        return None if "external" in (left.kind, right.kind) else False
    if left.kind == "int":
        return (left.bits, left.signed) == (right.bits, right.signed)
    if left.element and right.element:
        mine, theirs = ([kind.element, *([kind.length] if kind.length else [])] for kind in (left, right))
        return left.bits == right.bits and are_same([*filter(None, mine)], [*filter(None, theirs)], depth + 1)
    if _plain(left.name) != _plain(right.name):
        return False
    return (left.scope is not None and left.scope is right.scope) or are_same(
        left.arguments, right.arguments, depth + 1
    )


def are_same(left: Sequence[Argument], right: Sequence[Argument], depth: int = 0) -> bool | None:
    verdict: bool | None = True if len(left) == len(right) else None  # defaults may make up the difference
    for mine, theirs in zip(left, right, strict=False):
        if (same := is_same(mine, theirs, depth)) is False:
            return False
        verdict = verdict and same
    return verdict


def _plain(name: str) -> str:
    return name.lstrip("_").removeprefix("nv_").removeprefix("hip_")
