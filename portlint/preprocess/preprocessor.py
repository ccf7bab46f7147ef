"""Walks a file, under a guess, into a unit."""

from collections.abc import Sequence

from portlint.knowledge.macros import INCLUDES_HIP_RUNTIME
from portlint.preprocess.configs import Binding, Configs, given_macro, rebound
from portlint.preprocess.library import Library
from portlint.preprocess.macros import Macro, OpaqueMacro
from portlint.preprocess.source import SourceFile
from portlint.preprocess.switches import Switch
from portlint.preprocess.unit import Guess, Unit
from portlint.preprocess.walker import Memory, Walker
from portlint.sources.kinds import source_suffix

_HIP_SOURCE = Macro(INCLUDES_HIP_RUNTIME, "")


class Preprocessor:
    """Makes the units of one build."""

    def __init__(self, library: Library, configs: Configs) -> None:
        self.library = library
        self.configs = configs
        self._memory = Memory()
        self._guessed: dict[tuple[str, int], Binding] = {}

    def forget(self, path: str) -> None:
        self._memory.forget(path)

    def forget_all(self) -> None:
        self._memory.inclusions.clear()

    def unit(self, top: SourceFile, guess: Guess | None = None, before: tuple[str, ...] = ()) -> Unit:
        """`before` names headers to read first, after those that the build forces on every file."""
        unit = self._walked(top, guess or {}, before, ())
        switches = (switch for source in unit.arms for switch in self.library.switches(source))
        left_to_the_build = [
            each for each in switches if unit.is_unknown(each.name) and not unit.definitions(each.name)
        ]
        if not left_to_the_build:
            return unit
        chosen = self._walked(top, guess or {}, before, left_to_the_build)
        chosen.questions |= unit.questions
        return chosen

    def _walked(self, top: SourceFile, guess: Guess, before: tuple[str, ...], switches: Sequence[Switch]) -> Unit:
        configs, start = self.configs, dict(self.configs.predefined)
        for name, kind, value in switches:
            mask = configs.of_kind(kind) & configs.open_to(name)
            start[name] = rebound(start.get(name, ()), mask, given_macro(f"{name}={value}", is_opaque=False))
        for name, value in guess.items():
            guessed = rebound(start.get(name, ()), configs.open_to(name), OpaqueMacro(name, f" {value}"))
            start[name] = self._guessed.setdefault((name, value), guessed)
        if source_suffix(top.path) == ".hip":
            start[INCLUDES_HIP_RUNTIME] = ((configs.amd, _HIP_SOURCE),)
        walker = Walker(self.library, configs, self._memory, dict(start))
        forced = [source for path in (*configs.build.forced_includes, *before) if (source := self.library.header(path))]
        inclusions = [inclusion for source in [*forced, top] if (inclusion := walker.include(source, configs.all))]
        return Unit(
            self.library,
            configs,
            top,
            guess,
            before,
            start,
            walker.table,
            inclusions,
            frozenset(name for name, _, _ in switches),
        )
