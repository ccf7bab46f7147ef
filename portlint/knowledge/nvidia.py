"""The headers and names that one vendor has and the other lacks."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from portlint.knowledge.tables import load_table
from portlint.targets import Rocm, Target, has_release, resolve_rocm

_Row = dict[str, Any]

_ENTRY_POINT_TYPE = "PFN_cu"
_HIP_NAME = re.compile(r"hip[A-Z]\w+|__hip_(bfloat16|fp8)\w*")
_GUARD_IT = "keep this code in an NVIDIA-only arm"
# What a name belongs to if no row speaks for it.
_DRIVER, _RUNTIME, _DEVICE_FUNCTIONS = "CUDA's driver API", "CUDA's runtime API", "CUDA's device functions"


class Missing(NamedTuple):
    feature: str  # a noun phrase that a family of names shares
    advice: str  # a help line
    is_certain: bool = True

    @property
    def is_a_family(self) -> bool:
        """Whether one replacement can serve all the names of its feature."""
        return self.feature not in (_DRIVER, _RUNTIME, _DEVICE_FUNCTIONS)


def missing_header(
    name: str, target: Target, rocm: Rocm, uses_torch: Callable[[], bool] = lambda: False
) -> Missing | None:
    """`name` is what stands between the brackets or quotes."""
    row = _row_of_header(name, target.amd)
    return None if row and row.get("torch_has") and uses_torch() else _missing(row, target, rocm)


@lru_cache(maxsize=4096)
def _row_of_header(name: str, on_amd: bool) -> _Row | None:
    folders, homes = _index("folders", on_amd), (name[: slash.start()] for slash in re.finditer("/", name))
    return _index("headers", on_amd).get(name) or next((folders[home] for home in homes if home in folders), None)


def missing_name(
    qualified: str, target: Target, rocm: Rocm, is_defined: Callable[[str], bool] = lambda macro: False
) -> Missing | None:
    """A function, a class or an attribute, with aliases resolved. `is_defined` tells whether a macro is."""
    row = _row_of(qualified.removeprefix("::"), target.amd)
    if row and "unless_defined" in row and is_defined(row["unless_defined"]):
        return None
    return _missing(row, target, rocm)


@lru_cache(maxsize=4096)
def _row_of(qualified: str, on_amd: bool) -> _Row | None:
    parts, names, namespaces = qualified.split("::"), _index("names", on_amd), _index("namespaces", on_amd)
    # A member, such as `cuda::barrier::arrival_token`, is missing with its class.
    scopes = ("::".join(parts[:length]) for length in range(1, len(parts) + 1))
    row = next(filter(None, (names.get(scope) or namespaces.get(scope) for scope in scopes)), None)
    if row is None and on_amd and qualified in _cuda_functions():
        return _speaking_for(qualified, _DEVICE_FUNCTIONS)
    return row


def missing_unless_half(name: str, target: Target, rocm: Rocm) -> Missing | None:
    """For a call whose operand is known to be neither `__half` nor `__half2`."""
    return _missing(_index("except_half", target.amd).get(name), target, rocm)


@cache
def trigger_words() -> frozenset[str]:
    """Source that uses a name for `missing_name` holds at least one of these identifiers."""
    namespaces = {part for name in _index("namespaces", True) for part in name.split("::") if part != "cuda"}
    names = (*_index("names", True), *_index("names", False), *_index("except_half", True), *_cuda_functions())
    return frozenset(namespaces | {name.rpartition("::")[2] for name in names})


def api_words(words: frozenset[str], on_amd: bool) -> frozenset[str]:
    """Those for which `missing_api` may have an answer. They are too odd to mean anything else."""
    if not on_amd:
        return frozenset(words & _index("types", False).keys())
    return frozenset(words & _cuda_api().keys()).union(word for word in words if word.startswith(_ENTRY_POINT_TYPE))


def missing_api(word: str, target: Target, rocm: Rocm) -> Missing | None:
    """A function, type or constant of the runtime or the driver."""
    if not target.amd:
        return _missing(_index("types", False).get(word), target, rocm)
    history = "never" if word.startswith(_ENTRY_POINT_TYPE) else _cuda_api().get(word)
    if history is None:
        return None
    row = _speaking_for(word, _DRIVER if word[2] != "d" else _RUNTIME)
    if history == "never":
        return Missing(row["feature"], row["advice"])
    last_without, first_with = history.split()
    if not has_release(resolve_rocm(last_without), rocm):
        return None
    return Missing(row["feature"], f"use ROCm {first_with} or later, which has it, or {_GUARD_IT}")


def is_hip_name(word: str) -> bool:
    """One that NVIDIA has only through HIP's headers."""
    return word.startswith(("hip", "__hip_")) and _HIP_NAME.fullmatch(word) is not None


def _speaking_for(name: str, otherwise: str) -> _Row:
    rows = (row for row in _rows(True) if "matching" in row and re.fullmatch(row["matching"], name))
    return next(rows, {"feature": otherwise, "advice": f"{_GUARD_IT}; HIP has no counterpart"})


def _missing(row: _Row | None, target: Target, rocm: Rocm) -> Missing | None:
    if row is None or {target.isa, *target.stands_for} & set(row.get("except_on", ())):
        return None
    if "since" in row and has_release(rocm, tuple(row["since"])):
        return None
    if "only_with" in row and row["only_with"] not in target.macros:
        return None
    return Missing(row["feature"], row["advice"], not row.get("may_be_there"))


@cache
def _cuda_functions() -> frozenset[str]:
    return frozenset(load_table("cuda_names")["functions"].split())


@cache
def _cuda_api() -> dict[str, str]:
    return {name: history for history, names in load_table("cuda_names")["api"].items() for name in names.split()}


@cache
def _rows(on_amd: bool) -> list[_Row]:
    """What a target of that vendor lacks."""
    return [{"feature": title} | row for title, row in load_table("nvidia" if on_amd else "amd").items()]


@cache
def _index(field: str, on_amd: bool) -> dict[str, _Row]:
    patterns = ((pattern, row) for row in _rows(on_amd) for pattern in row.get(field, "").split())
    return {name: row for pattern, row in patterns for name in expand_braces(pattern)}


def expand_braces(pattern: str) -> Iterator[str]:
    match = re.search(r"\{(.*?)\}", pattern)
    if match is None:
        yield pattern
        return
    for choice in match[1].split(","):
        yield from expand_braces(pattern[: match.start()] + choice + pattern[match.end() :])
