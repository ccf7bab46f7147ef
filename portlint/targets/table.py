"""The GPUs of `targets.toml`."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

KIB = 1024


@dataclass(frozen=True)
class Target:
    name: str  # as findings show it
    arch: str  # the row of the table; differs from `name` in a partition mode
    isa: str  # the row that stands for all those with the same instructions
    amd: bool
    in_step: bool  # the lanes of a wave cannot progress independently: AMD, and NVIDIA before Volta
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

    def __hash__(self) -> int:
        return hash(self.name)


@cache
def target_table() -> dict[str, Any]:
    with open(os.path.join(os.path.dirname(__file__), "targets.toml"), "rb") as file:
        return tomllib.load(file)


@cache
def all_targets() -> dict[str, Target]:
    table = target_table()
    amd = [_target(name, row, amd=True) for name, row in table["amd"].items()]
    nvidia = [_target(name, table["nvidia_defaults"] | row, amd=False) for name, row in table["nvidia"].items()]
    return {target.name: target for target in amd + nvidia}


def _target(name: str, row: dict[str, Any], amd: bool) -> Target:
    products = dict(row.get("products", {}))
    if "like" in row:
        row = target_table()["amd"][row["like"]] | row
    for product in list(products):
        products |= {f"{product}-{mode}": units for mode, units in partitions().get(product, {}).items()}
    return Target(
        name=name,
        arch=name,
        isa=row.get("like", name),
        amd=amd,
        in_step=amd or row.get("in_step", False),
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
    return dict(target_table()["families"])


def partitions() -> dict[str, dict[str, int]]:
    return dict(target_table()["partitions"])


def default_targets() -> tuple[Target, ...]:
    return tuple(all_targets()[name] for name in target_table()["default"])
