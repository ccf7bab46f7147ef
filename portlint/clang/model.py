"""What libclang adds: the meaning of names inside one instance of a function."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from portlint.preprocess.configs import Config

Place = tuple[str, int, str]  # path, line where the user's text has it, and the name without any qualifier


class Exact(NamedTuple):
    """A variable, a parameter, a constant or a type."""

    bytes: int
    alignment: int
    signed: bool | None  # None unless it is an integer
    value: int | None


class Instantiation(NamedTuple):
    names: Mapping[Place, Exact]  # in the function and in those that it calls
    launched_at: frozenset[tuple[str, int]]  # for a kernel


class Instantiations(Protocol):
    failures: list[str]  # one line for each thing that clang could not do

    def of(self, function: Place, config: Config) -> list[Instantiation]:
        """The instances that differ in some name; a single one for a function that is no template."""
