"""One translation unit, for all configs: which arms are taken, and what each name means where."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import TypeVar

from portlint.errors import LimitExceeded
from portlint.knowledge.macros import names_a_vendor
from portlint.preprocess.conditions import Test
from portlint.preprocess.configs import Binding, Configs, choose, rebound
from portlint.preprocess.library import Library
from portlint.preprocess.macros import Macro
from portlint.preprocess.outline import Declaration
from portlint.preprocess.source import Arm, Definition, Error, SourceFile
from portlint.preprocess.view import View
from portlint.preprocess.walker import Inclusion
from portlint.sources.questions import Question

Guess = Mapping[str, int]
Position = tuple[int, ...]  # the offsets of the includes that lead to a file, then one in the file
_Entry = TypeVar("_Entry")


class Unit:
    def __init__(
        self,
        library: Library,
        configs: Configs,
        top: SourceFile,
        guess: Guess,
        before: tuple[str, ...],
        start: dict[str, Binding],
        table: dict[str, Binding],
        inclusions: list[Inclusion],
        chosen_by_gpu: frozenset[str],
    ) -> None:
        self.library = library
        self.configs = configs
        self.top = top
        self.guess = guess
        self.before = before
        self.chosen_by_gpu = chosen_by_gpu  # macros that are taken to be defined as each GPU needs
        self.macros = table  # as at the end of the unit
        self.macro_names = frozenset(table)  # two sets meet several times as fast as a set and a dictionary
        self.arms: dict[SourceFile, list[int]] = {}
        self.errors: list[tuple[Error, int]] = []
        self.questions: set[Question] = {("text", path) for path in (*self.configs.build.forced_includes, *before)}
        self._start = start
        self._positions: dict[SourceFile, Position] = {}
        self._entered: dict[SourceFile, Inclusion] = {}  # last; a header without a guard comes hundreds of times
        self._definitions: dict[str, list[Definition]] = {}
        self._declarations: dict[str, list[Declaration]] = {}
        self._histories: dict[str, tuple[list[Position], list[Binding | None]]] = {}
        self._views: dict[Declaration, list[tuple[int, View]]] = {}
        self._tests: dict[tuple[object, ...], list[tuple[int, Test]]] = {}
        for index, inclusion in enumerate(inclusions):
            self._enter(inclusion, (index,))

    def _enter(self, inclusion: Inclusion, position: Position) -> None:
        source = inclusion.source
        if self._entered.get(source) is inclusion:
            return
        self._entered[source] = inclusion
        if source in self.arms:
            merged = [old | new for old, new in zip(self.arms[source], inclusion.arms, strict=True)]
            if merged == self.arms[source]:
                return
            self.arms[source] = merged
        else:
            self.arms[source], self._positions[source] = inclusion.arms, position
        self.errors += inclusion.errors
        self.questions.update(inclusion.questions)
        for offset, child in inclusion.children:
            self._enter(child, (*position, offset))

    def is_unknown(self, name: str) -> bool:
        """Whether a guess may define it."""
        return self.configs.is_unknown(name) and name not in self.chosen_by_gpu

    def includes_file(self, name: str) -> bool:
        return f"/{name}\n" in self._paths

    @cached_property
    def _paths(self) -> str:
        return "".join([f"{source.path}\n" for source in self.arms])

    def position(self, source: SourceFile, offset: int) -> Position:
        return (*self._positions[source], offset)

    def takers(self, arm: Arm) -> int:
        arms = self.arms.get(arm.source)
        return arms[arm.index] if arms else 0

    @cached_property
    def refused(self) -> int:
        """The configs whose vendor an `#error` turns away on purpose."""
        refused = 0
        for error, mask in self.errors:
            words = [word for arm in error.arm.deciders() if arm.condition != arm.source.guard for word in arm.words]
            refused |= mask if words and all(map(names_a_vendor, words)) else 0
        return refused

    def _own(self, by_file: Mapping[SourceFile, list[_Entry]] | None) -> list[_Entry]:
        """The entries of this unit's files. Thousands of other files may use the same name."""
        if not by_file:
            return []
        return [entry for source in by_file.keys() & self.arms.keys() for entry in by_file[source]]

    def definitions(self, name: str) -> list[Definition]:
        """Every `#define` and `#undef` of a name in the unit's files, taken or not, in order."""
        if name not in self._definitions:
            found = self._own(self.library.definitions.get(name))
            self._definitions[name] = sorted(found, key=lambda d: (*self._positions[d.arm.source], d.offset))
        return self._definitions[name]

    def binding_at(self, name: str, source: SourceFile, offset: int) -> Binding | None:
        positions, bindings = self._histories.get(name) or self._histories.setdefault(name, self._history(name))
        return bindings[bisect_left(positions, (*self._positions[source], offset))]

    def _history(self, name: str) -> tuple[list[Position], list[Binding | None]]:
        """Where a name changes its meaning, and what it means before, between and after those places."""
        positions, bindings = list[Position](), [self._start.get(name)]
        for definition in self.definitions(name):
            if mask := self.takers(definition.arm):
                positions.append(self.position(definition.arm.source, definition.offset))
                bindings.append(rebound(bindings[-1] or (), mask, definition.macro))
        return positions, bindings

    def macro_in_test(self, name: str, arm: Arm, bit: int) -> Macro | None:
        """What a name means in an arm's condition, where vendor switches count as defined."""
        read = partial(self.binding_at, source=arm.source, offset=arm.start)
        return Test(arm.source.arms[0], bit, self.configs, read, lambda _: False).lookup(name)

    def test(self, arm: Arm, bit: int, pretend: Mapping[str, Macro | None] | None = None) -> Test:
        """Evaluate a condition again, perhaps with some macros changed."""
        known = self._tests.setdefault((arm, *(pretend or {}).items()), [])
        for agree, test in known:
            if agree & bit:
                return test
        read = partial(self.binding_at, source=arm.source, offset=arm.start)
        test = Test(arm, bit, self.configs, read, lambda _: False, pretend)
        known.append((test.agree, test))
        return test

    @cached_property
    def declared(self) -> Mapping[str, Mapping[SourceFile, list[Declaration]]]:
        """Holds every name that the unit declares, among others."""
        for source in self.arms:
            with suppress(LimitExceeded):  # such a header is like a missing one: its own scan names the cause
                self.library.outline(source)
        return self.library.declarations

    def declared_among(self, words: frozenset[str]) -> frozenset[str]:
        _ = self.declared  # outlines the unit's files
        return words & self.library.declared_names

    def declarations(self, name: str) -> list[Declaration]:
        if name not in self._declarations:
            found = [each for each in self._own(self.declared.get(name)) if self.presence(each)]
            if len(found) > 1 and found[0].source is not found[-1].source:  # those of one file are in order
                found.sort(key=lambda d: (*self._positions[d.source], d.start))
            self._declarations[name] = found
        return self._declarations[name]

    def presence(self, declaration: Declaration) -> int:
        """The configs that see any of it."""
        arm = declaration.arms[0]
        while arm.parent and arm.end < declaration.end:
            arm = arm.parent
        return self.takers(arm)

    def view(self, declaration: Declaration, bit: int) -> tuple[View, int]:
        """The declaration as one config sees it, and all the configs that see the same."""
        known = self._views.setdefault(declaration, [])
        for mask, view in known:
            if mask & bit:
                return view, mask
        self.library.project.files.require_current()
        masks = [self.takers(arm) for arm in declaration.arms]
        taken, same_arms = tuple(bool(mask & bit) for mask in masks), self.presence(declaration)
        for mask in masks:
            same_arms &= mask if mask & bit else ~mask
        for view in self.library.views_of(declaration):
            if view.taken == taken and (same := same_arms & self._expand_alike(view)) & bit:
                break
        else:
            view = View(
                declaration,
                taken,
                self.macro_names,
                lambda name, offset: choose(self.binding_at(name, declaration.source, offset) or (), bit)[0],
            )
            self.library.add_view(view)
            same = same_arms & self._expand_alike(view) | bit
        known.append((same, view))
        return view, same

    def _expand_alike(self, view: View) -> int:
        """The configs for which every macro is what it was when the view was made."""
        same = self.configs.all if self.macro_names.isdisjoint(view.plain_words) else 0
        for (name, offset), macro in view.macros.items():
            binding = self.binding_at(name, view.source, offset) or ()
            if macro is None:
                same &= ~sum(mask for mask, _ in binding)
            else:
                same &= sum(mask for mask, other in binding if other is macro)
        return same
