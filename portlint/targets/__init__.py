"""The GPUs and ROCm releases that code can be judged for."""

import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from portlint.errors import unknown_name

KIB = 1024
Rocm = tuple[int, int]


@dataclass(frozen=True)
class Target:
    name: str  # as findings show it
    arch: str  # the row of the table; differs from `name` in a partition mode
    amd: bool
    waves: tuple[int, ...]  # two where the width is not known until run time
    shared_bytes: int  # per block, with NVIDIA's opt-in
    static_shared_bytes: int  # per block, without it
    unit_shared_bytes: int  # per SM; 0 on AMD
    unit_threads: int  # resident threads per SM; 0 where unknown
    matrix: str
    capability: str  # the `major.minor` that an AMD device reports; empty where it depends on the device
    macros: tuple[str, ...]  # defined in the device pass, beside the target's own name
    cuda_archs: tuple[int, ...]
    stands_for: tuple[str, ...]
    products: Mapping[str, int] = field(compare=False)  # compute units per product, and per `product-mode`


@cache
def _table() -> dict[str, Any]:
    with open(os.path.join(os.path.dirname(__file__), "targets.toml"), "rb") as file:
        return tomllib.load(file)


@cache
def all_targets() -> dict[str, Target]:
    table = _table()
    amd = [_target(name, row, amd=True) for name, row in table["amd"].items()]
    nvidia = [_target(name, table["nvidia_defaults"] | row, amd=False) for name, row in table["nvidia"].items()]
    return {target.name: target for target in amd + nvidia}


def _target(name: str, row: dict[str, Any], amd: bool) -> Target:
    products = dict(row.get("products", {}))
    for product in list(products):
        products |= {f"{product}-{mode}": units for mode, units in partitions().get(product, {}).items()}
    return Target(
        name=name,
        arch=name,
        amd=amd,
        waves=tuple(row["waves"]),
        shared_bytes=row["shared"] * KIB,
        static_shared_bytes=row.get("static_shared", row["shared"]) * KIB,
        unit_shared_bytes=row.get("per_unit", 0) * KIB,
        unit_threads=row.get("threads", 0),
        matrix=row["matrix"],
        capability=row.get("capability", ""),
        macros=tuple(row.get("macros", ())),
        cuda_archs=tuple(row.get("archs", ())),
        stands_for=tuple(row.get("stands_for", ())),
        products=products,
    )


def families() -> dict[str, list[str]]:
    return dict(_table()["families"])


def partitions() -> dict[str, dict[str, int]]:
    return dict(_table()["partitions"])


def default_targets() -> tuple[Target, ...]:
    return tuple(all_targets()[name] for name in _table()["default"])


def resolve_targets(names: Iterable[str]) -> tuple[Target, ...]:
    """Return the targets that the names stand for, once each, in the table's order."""
    found = {target.name: target for name in names for target in _resolve(name)}
    order = list(all_targets())
    return tuple(sorted(found.values(), key=lambda target: (order.index(target.arch), target.name)))


def _resolve(name: str) -> list[Target]:
    known = _names()
    # Compilers write features and suffixes after the name: gfx90a:xnack+, sm_90a.
    plain = re.sub(r"(?<=^sm_\d\d)[af]$|(?<=^sm_\d{3})[af]$|:(xnack|sramecc).*", "", name.strip().lower())
    for spelling in (_squeezed(plain), "rx" + _squeezed(plain)):
        if spelling in known:
            return known[spelling]
    products = (product for target in all_targets().values() for product in target.products)
    raise unknown_name("target", name, [*all_targets(), *families(), *products])


def _squeezed(name: str) -> str:
    return re.sub(r"[-_: ]", "", name)


@cache
def _names() -> dict[str, list[Target]]:
    targets = all_targets()
    names = {name: [target] for name, target in targets.items()}
    names |= {family: [targets[name] for name in members] for family, members in families().items()}
    for target in targets.values():
        for product, units in target.products.items():
            in_one_mode = "-" in product
            names[product] = [replace(target, name=product, products={product: units}) if in_one_mode else target]
    return {_squeezed(name): members for name, members in names.items()}


def rocm_releases() -> list[str]:
    return list(_table()["rocm"])


def resolve_rocm(version: str | None) -> Rocm:
    """Return (major, minor) of a known release, the newest for None. A patch number is accepted."""
    release = rocm_releases()[-1] if version is None else re.sub(r"^(\d+\.\d+)\.\d+$", r"\1", version.strip())
    if release not in rocm_releases():
        raise unknown_name("ROCm version", str(version), rocm_releases())
    major, minor = release.split(".")
    return int(major), int(minor)
