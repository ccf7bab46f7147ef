"""The units in which a file is judged. A header is judged as the files that include it see it."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from portlint.errors import PortlintError
from portlint.preprocess.guesses import guess_for
from portlint.preprocess.source import SourceFile
from portlint.preprocess.unit import Preprocessor, Unit
from portlint.sources.kinds import UNIT_SUFFIXES, source_suffix
from portlint.sources.project import Question

_MOST_INCLUDERS = 6


class Context(NamedTuple):
    unit: Unit
    configs: int  # those for which the file is judged in this unit


class Contexts:
    def __init__(self, preprocessor: Preprocessor, source: SourceFile) -> None:
        self.questions: set[Question] = set()
        self.found: list[Context] = []
        self.several_includers = False
        self._preprocessor = preprocessor
        self._library = preprocessor.library
        left = preprocessor.configs.all
        for _, route in zip(range(_MOST_INCLUDERS), self._routes(source), strict=False):
            if (unit := self._unit_along(route)) and (configs := unit.takers(source.arms[0]) & left):
                self.found.append(Context(unit, configs))
                if not (left := left & ~configs):
                    break
        if not self.found:
            self.found.append(Context(preprocessor.unit(source), left))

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
            for includer, included in zip(sources, sources[1:], strict=False):
                if included in unit.arms or includer not in unit.arms:
                    continue
                name = os.path.basename(included.path)
                arms = [include.arm for include in includer.includes if include.written[:-1].endswith(name)]
                if guess := next((guess for arm in arms if (guess := guess_for(unit, arm))), None):
                    self.questions |= unit.questions
                    unit = self._preprocessor.unit(sources[0], {**unit.guess, **guess})
        except PortlintError:
            return None
        self.questions |= unit.questions
        return unit
