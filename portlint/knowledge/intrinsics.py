"""What the built-in functions and library classes do."""

import re

from portlint.knowledge.tables import load_table

_TABLE = load_table("intrinsics")


def _by_name(section: str) -> dict[str, str]:
    return {name: kind for kind, names in _TABLE[section].items() for name in names}


FUNCTIONS = _by_name("functions")
COLLECTIVES = _by_name("collectives")
PROPERTIES = _by_name("properties")
ATOMIC_METHODS: dict[str, str] = _TABLE["atomic_methods"]
CONSTANTS: dict[str, tuple[int, str]] = _TABLE["constants"]
SCALAR_BYTES: dict[str, dict[str, int]] = {kind: _TABLE[kind] for kind in ("signed", "unsigned", "floating")}
MASKLESS = frozenset({"__shfl", "__shfl_up", "__shfl_down", "__shfl_xor", "__ballot", "__any", "__all"})
SYNC_BUILTINS_BY_DEFAULT = tuple(_TABLE["releases"]["default"])
is_harmless = re.compile(_TABLE["harmless"]["pattern"]).fullmatch


def named(*kinds: str) -> frozenset[str]:
    return frozenset(name for name, kind in FUNCTIONS.items() if kind in kinds)


def property_of_attribute(attribute: str) -> str | None:
    return next((kind for name, kind in PROPERTIES.items() if attribute.endswith(name)), None)


def first_release(name: str) -> tuple[int, int]:
    """The first ROCm release that can have a masked intrinsic."""
    releases = _TABLE["releases"]
    major, minor = releases["default" if name.startswith(tuple(releases["not_before_default"])) else "opt_in"]
    return major, minor
