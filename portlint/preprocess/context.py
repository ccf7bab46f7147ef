"""The units in which a file is judged. A header is judged as the files that include it see it."""

import os
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from portlint.errors import PortlintError
from portlint.preprocess.guesses import guess_for
from portlint.preprocess.lexer import bulk
from portlint.preprocess.source import Arm, SourceFile
from portlint.preprocess.unit import Preprocessor, Unit
from portlint.sources.kinds import UNIT_SUFFIXES, source_suffix
from portlint.sources.project import Question

_MOST_INCLUDERS = 6
_FEW_STATEMENTS = 20


class Context(NamedTuple):
    unit: Unit
    configs: int  # those for which the file is judged in this unit
    new_arms: set[Arm] | None = None  # where another includer comes first: the arms that only this one reaches


class Contexts:
    def __init__(self, preprocessor: Preprocessor, source: SourceFile) -> None:
        self.questions: set[Question] = set()
        self.found: list[Context] = []
        self.several_includers = False
        self._preprocessor = preprocessor
        self._library = preprocessor.library
        left = everyone = preprocessor.configs.all
        missed = {arm for arm in source.arms[1:] if bulk(arm.body) > _FEW_STATEMENTS}
        for _, route in zip(range(_MOST_INCLUDERS), self._routes(source), strict=False):
            if not (unit := self._unit_along(route)):
                continue
            reached = {arm for arm in missed if unit.takers(arm)}
            if configs := unit.takers(source.arms[0]) & left & ~unit.refused:
                self.found.append(Context(unit, configs))
            elif reached:
                self.found.append(Context(unit, everyone, reached))
            left &= ~configs
            missed = {arm for arm in missed - reached if _is_up_to_the_includer(arm, unit)}
            if not left and not missed:
                break
        if not self.found:
            self.found.append(Context(self._on_its_own(source), left))

    def _on_its_own(self, source: SourceFile) -> Unit:
        """A header that nobody includes gets the integer types and widths that it lacks from the project."""
        unit = self._preprocessor.unit(source)
        if source_suffix(source.path) in UNIT_SUFFIXES or source is not self._library.known(source.path):
            return unit
        self.questions.add(question := ("suppliers", source.path))
        offers = (offer.split(" ", 1) for offer in self._library.project.answer(question).split("\0") if offer)
        paths = sorted({path for name, path in offers if not unit.definitions(name) and not unit.declarations(name)})
        self.questions |= unit.questions
        return self._preprocessor.unit(source, before=tuple(paths)) if paths else unit

    def _includers(self, path: str) -> list[str]:
        if source_suffix(path) in UNIT_SUFFIXES:
            return []
        self.questions.add(question := ("includers", path))
        includers = [includer for includer in self._library.project.answer(question).split("\0") if includer]
        # GPU sources first: only they show how the header is compiled for a device.
        return sorted(includers, key=lambda includer: source_suffix(includer) not in (".cu", ".hip"))

    def _routes(self, source: SourceFile) -> Iterator[list[str]]:
        """Chains of includes from a file that nobody includes down to `source`, the shortest first."""
        self.several_includers = len(self._includers(source.path)) > 1
        routes, seen = [[source.path]], {source.path}
        for route in routes:
            includers = self._includers(route[0])
            if len(route) > 1 and set(includers) <= set(route):
                yield route
            routes += ([includer, *route] for includer in includers if includer not in seen)
            seen.update(includers)

    def _unit_along(self, route: list[str]) -> Unit | None:
        """The unit of the route's first file, with whatever guess it takes to reach the last."""
        self.questions.update(("text", path) for path in route)
        try:
            sources = [self._library.file(path) for path in route]
            unit = self._preprocessor.unit(sources[0])
            for includer, included in pairwise(sources):
                if included in unit.arms or includer not in unit.arms:
                    continue
                name = os.path.basename(included.path)
                arms = [include.arm for include in includer.includes if include.written[:-1].endswith(name)]
                if guess := next(filter(None, (guess_for(unit, arm) for arm in arms)), None):
                    self.questions |= unit.questions
                    unit = self._preprocessor.unit(sources[0], {**unit.guess, **guess})
        except PortlintError:
            return None
        self.questions |= unit.questions
        return unit


def _is_up_to_the_includer(arm: Arm, unit: Unit) -> bool:
    names = {word for decider in arm.deciders() for word in decider.words}
    return any(definition.arm.source is unit.top for name in names for definition in unit.definitions(name))
