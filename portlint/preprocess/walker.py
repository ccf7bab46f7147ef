"""The walk through a file's directives and includes. A header's effect is remembered by the macros that it reads."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from typing import NamedTuple

from portlint import limits
from portlint.errors import LimitExceeded
from portlint.preprocess.conditions import Test
from portlint.preprocess.configs import Binding, Configs, rebound
from portlint.preprocess.lexer import show
from portlint.preprocess.library import Library
from portlint.preprocess.macros import Macro, tokenize
from portlint.preprocess.source import Arm, Definition, Error, Include, SourceFile
from portlint.sources.questions import Question

_REMEMBERED_PER_HEADER = 12
_SEEN = Macro("", "")


@dataclass(eq=False)
class Inclusion:
    """What one reading of a file did."""

    source: SourceFile
    arms: list[int]  # the configs that took each arm
    children: list[tuple[int, Inclusion]] = field(default_factory=list)
    errors: list[tuple[Error, int]] = field(default_factory=list)
    questions: set[Question] = field(default_factory=set)
    absent: set[str] = field(default_factory=set)  # names that it found undefined
    present: dict[str, Binding] = field(default_factory=dict)  # and what it found for the others
    written: dict[str, Binding] = field(default_factory=dict)


class Lead(NamedTuple):
    """Where an `#include` leads."""

    headers: list[tuple[SourceFile, int]]  # with the configs that get each: one header, or one for each vendor
    questions: frozenset[Question]


class Memory:
    """What the walks of one build share."""

    def __init__(self) -> None:
        self.inclusions: dict[tuple[SourceFile, int], list[Inclusion]] = {}
        self.leads: dict[tuple[str, str], Lead] = {}  # by the includer's folder and the name as written

    def forget(self, path: str) -> None:
        """Keep what still holds after a file has changed: the readings that did not lead to it."""
        answers: dict[Inclusion, bool] = {}
        others = ((key, known) for key, known in self.inclusions.items() if key[0].path != path)
        self.inclusions = {key: [each for each in known if not _leads_to(path, each, answers)] for key, known in others}
        self.leads = {key: lead for key, lead in self.leads.items() if ("text", path) not in lead.questions}


def _leads_to(path: str, inclusion: Inclusion, answers: dict[Inclusion, bool]) -> bool:
    if inclusion not in answers:
        is_read = ("text", path) in inclusion.questions
        answers[inclusion] = is_read or any(_leads_to(path, child, answers) for _, child in inclusion.children)
    return answers[inclusion]


class Walker:
    def __init__(self, library: Library, configs: Configs, memory: Memory, table: dict[str, Binding]) -> None:
        self.table = table
        self._library = library
        self._configs = configs
        self._memory = memory
        self._open: list[Inclusion] = []

    def include(self, source: SourceFile, mask: int) -> Inclusion | None:
        """Read a file for the configs that have not read it yet; None if there are none."""
        for seen, _ in (*(self._read(source.path) or ()), *(self._read(source.guard or "") or ())):
            mask &= ~seen
        if not mask:
            return None
        if len(self._open) > limits.INCLUDE_DEPTH:
            raise LimitExceeded(f"includes go deeper than the include depth limit of {limits.INCLUDE_DEPTH}")
        known = self._memory.inclusions.setdefault((source, mask), [])
        inclusion = next((old for old in reversed(known) if self._still_holds(old)), None)
        if inclusion:
            self.table.update(inclusion.written)
        else:
            inclusion = self._walk_file(source, mask)
            self._library.remembered += len(inclusion.absent) + len(inclusion.present) + len(inclusion.written)
            known[:] = [*known[1 - _REMEMBERED_PER_HEADER :], inclusion]
        if self._open:
            _absorb(self._open[-1], inclusion)
        return inclusion

    def _still_holds(self, inclusion: Inclusion) -> bool:
        return inclusion.present.items() <= self.table.items() and self.table.keys().isdisjoint(inclusion.absent)

    def _walk_file(self, source: SourceFile, mask: int) -> Inclusion:
        inclusion = Inclusion(source, [0] * len(source.arms))
        self._open.append(inclusion)
        # The path is defined like a macro while the file is open, which cuts cycles; `#pragma once` keeps it so.
        self._write(source.path, mask, _SEEN)
        self._walk(source.arms[0], mask, inclusion)
        if not source.once:
            self._write(source.path, mask, None)
        self._open.pop()
        return inclusion

    def _walk(self, arm: Arm, mask: int, inclusion: Inclusion) -> None:
        inclusion.arms[arm.index] = mask
        for item in arm.items:
            if isinstance(item, Definition):
                self._write(item.name, mask, item.macro)
            elif isinstance(item, Include):
                self._follow(item, mask, inclusion)
            elif isinstance(item, Error):
                inclusion.errors.append((item, mask))
            else:
                left = mask
                for branch in item:
                    if taken := self._takers(branch, left):
                        self._walk(branch, taken, inclusion)
                        left &= ~taken

    def _takers(self, arm: Arm, mask: int) -> int:
        taken = 0
        while mask:
            test = self._test(arm, mask & -mask)
            taken |= mask & test.agree if test.taken else 0
            mask &= ~test.agree
        return taken

    def _test(self, arm: Arm, bit: int) -> Test:
        return Test(arm, bit, self._configs, self._read, lambda written: bool(self._find(written)))

    def _follow(self, include: Include, mask: int, inclusion: Inclusion) -> None:
        written = include.written
        if written[0] not in '<"':
            tokens = self._test(inclusion.source.arms[0], mask & -mask).expand(tokenize(written))
            written = show("".join(token[0] for token in tokens))
        for source, readers in self._find(written):
            if child := self.include(source, mask & readers):
                inclusion.children.append((include.offset, child))

    def _find(self, written: str) -> list[tuple[SourceFile, int]]:
        inclusion, leads = self._open[-1], self._memory.leads
        key = (inclusion.source.folder, written)
        lead = leads.get(key) or leads.setdefault(key, self._lead(*key))
        inclusion.questions |= lead.questions
        return lead.headers

    def _lead(self, folder: str, written: str) -> Lead:
        configs = self._configs
        if written[1:].startswith("hip/hip_runtime"):
            return Lead([(self._library.hip_runtime, configs.all)], frozenset())
        if len(written) < 3 or written[0] not in '<"':
            return Lead([], frozenset())
        found, questions = dict[str, int](), list[Question]()
        for vendor in configs.build.vendors:
            questions.append(("include", folder, written, configs.search_folders[vendor]))
            # Two answers are AMD's header and NVIDIA's.
            path = self._library.project.answer(questions[-1]).split("\0")[0 if vendor == "amd" else -1]
            if path and path not in (os.path.join(each, written[1:-1]) for each in configs.closed_folders[vendor]):
                found[path] = found.get(path, 0) | configs.of_vendor(vendor)
        headers = [(source, mask) for path, mask in found.items() if (source := self._library.header(path))]
        return Lead(headers, frozenset([*questions, *(("text", path) for path in found)]))

    def _read(self, name: str) -> Binding | None:
        binding = self.table.get(name)
        if self._open and name not in (inclusion := self._open[-1]).written:
            if binding is None:
                inclusion.absent.add(name)
            else:
                inclusion.present[name] = binding
        return binding

    def _write(self, name: str, mask: int, macro: Macro | None) -> None:
        old = self._read(name)
        new = ((mask, macro),) if macro and not old else rebound(old or (), mask, macro)
        self.table[name] = self._open[-1].written[name] = new


def _absorb(parent: Inclusion, child: Inclusion) -> None:
    parent.absent |= child.absent
    for name in child.present.keys() - parent.written.keys():
        parent.present[name] = child.present[name]
    parent.written.update(child.written)
