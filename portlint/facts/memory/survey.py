"""The kernels of one file that are run, and what is shown of them on each target."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import NamedTuple, final

from portlint.evaluators.tracer.events import Access, Launch, SharedVariable, Subscript, Sync, Trace, WaveOp
from portlint.facts.memory.comparing import Difference, differences
from portlint.facts.memory.examining import Examination, Examiner, Shown
from portlint.facts.memory.plans import Plan, Trial
from portlint.facts.memory.splitting import Verdict, verdict_on
from portlint.facts.running.roots import Roots
from portlint.preprocess.configs import Config
from portlint.preprocess.outline import Declaration
from portlint.program.model import Value
from portlint.program.program import Answers, Viewpoint
from portlint.program.resolver import Resolver
from portlint.program.triggers import TOGETHER
from portlint.syntax import ir
from portlint.targets import Target

_MOST_LAUNCHES = 4
# Past this many statements, a kernel gets only one launch on each wave width.
_MOST_STEPS = 120
_MOST_STEPS_FOR_BOTH = 320  # and past this many, only on one width


class Kernel(NamedTuple):
    function: ir.Function
    axes: int  # of threadIdx that it reads
    launches: list[Launch | None]  # those that run differently


class Sighting(NamedTuple):
    kernel: ir.Function
    launch: Launch | None
    shown: Shown
    wave: int


class Unlike(NamedTuple):
    kernel: ir.Function
    trial: Trial
    difference: Difference


@final
@dataclass(slots=True)
class _Effort:
    steps: int = 0
    faulty: set[int] = field(default_factory=set)  # the launches that have shown something, by position
    waves: set[int] = field(default_factory=set)  # on which its first launch was run
    answers: dict[object, Answers[Examination]] = field(default_factory=dict)


@final
class Survey:
    __slots__ = ("_differences", "_efforts", "_kernels", "_launched", "_roots", "_sightings", "_verdicts", "failures")

    def __init__(self, roots: Roots) -> None:
        self._roots = roots
        self._efforts: dict[Declaration, _Effort] = {}
        self._sightings: dict[int, list[Sighting]] = {}
        self._kernels: dict[int, list[Kernel]] = {}
        self._launched: dict[Target, dict[Declaration, list[Launch]]] = {}
        self._differences: list[Unlike] | None = None
        self._verdicts: dict[object, Answers[Verdict]] = {}
        self.failures: dict[ir.Function, str] = {}  # each kernel that was tried, with why it was not run to its end

    def sightings(self, configs: int) -> list[Sighting]:
        """On one target."""
        if configs not in self._sightings:
            every = self._roots.program.configs
            on_device = reversed(list(every.each(configs & every.device)))
            self._sightings[configs] = [
                each for config in on_device for kernel in self.kernels(config) for each in self._of(kernel, config)
            ]
        return self._sightings[configs]

    def kernels(self, config: Config) -> list[Kernel]:
        """The file's own, in which threads work together."""
        if config.bit not in self._kernels:
            found = self._kernels[config.bit] = []
            for trace, configs, is_own in self._roots.device:
                function = trace.function
                if configs & config.bit and is_own and function and function.is_kernel and self._is_worth_a_run(trace):
                    found.append(self._launched_kernel(function, max(trace.axes, default=0) + 1, config))
        return self._kernels[config.bit]

    def _is_worth_a_run(self, trace: Trace) -> bool:
        if _works_together(trace) or any(trace.of(SharedVariable)) or any(trace.of(Subscript)):
            return True
        function, program = trace.function, self._roots.program
        if function is None or not program.on_device.of_function(function) & TOGETHER:
            return False
        if "warpSize" in function.words and function.body and any(map(_is_an_array, function.body.statements)):
            return True
        # A trace does not follow a class that converts itself into a pointer to shared memory.
        named = (
            each for name in program.unit.declared_among(function.words) for each in program.unit.declarations(name)
        )
        return any(each.is_record and "__shared__" in each.words for each in named)

    def kernel(self, function: ir.Function, config: Config) -> Kernel:
        """Any kernel, whatever its threads do."""
        known = next((each for each in self.kernels(config) if each.function is function), None)
        axes = 3 if "threadIdx.z" in function.text else 2 if "threadIdx.y" in function.text else 1
        return known or self._launched_kernel(function, axes, config)

    def _launched_kernel(self, function: ir.Function, axes: int, config: Config) -> Kernel:
        launches = _distinct(self._launches(config).get(function.view.declaration, []))
        return Kernel(function, axes, [*launches] or [None])

    def _launches(self, config: Config) -> dict[Declaration, list[Launch]]:
        if config.target not in self._launched:
            found = self._launched[config.target] = {}
            for launch in self._roots.launches(config):
                if launch.kernel.function:
                    found.setdefault(launch.kernel.function.view.declaration.whole, []).append(launch)
        return self._launched[config.target]

    def _of(self, kernel: Kernel, config: Config) -> Iterator[Sighting]:
        for at, launch in enumerate(kernel.launches):
            if examination := self._examination(kernel, at, config):
                yield from (Sighting(kernel.function, launch, shown, config.wave) for shown in examination.shown)

    def _examination(self, kernel: Kernel, at: int, config: Config) -> Examination | None:
        """None where the kernel has had its share of the effort."""
        function, launch = kernel.function, kernel.launches[at]
        effort = self._efforts.setdefault(function.view.declaration, _Effort())
        answers = effort.answers.setdefault((function, _likeness(launch)), [])
        examination = next((each for configs, each in answers if configs & config.bit), None)
        if examination is None:
            is_new_ground = at == 0 and config.wave not in effort.waves and effort.steps < _MOST_STEPS_FOR_BOTH
            if effort.steps > _MOST_STEPS and not is_new_ground and at not in effort.faulty:
                return None
            resolver = Resolver(Viewpoint(self._roots.program, config))
            examination = Examiner(resolver, Plan(resolver, function, launch, kernel.axes)).examine()
            answers.append((resolver.viewpoint.agree | config.bit, examination))
            effort.steps += examination.steps
            effort.faulty |= {at} if examination.shown else set()
            self.failures[function] = self.failures.get(function) or examination.failure
        effort.waves |= {config.wave} if at == 0 else set()
        return examination

    def differences(self) -> list[Unlike]:
        """Between the first selected GPUs of each width, for kernels in which nothing else was shown."""
        if self._differences is None:
            every = self._roots.program.configs
            sides = [
                every.of_wave.get(wave, 0) & every.device & ~every.spare & self._roots.configs for wave in (32, 64)
            ]
            self._differences = list(self._compared(*map(every.first, sides))) if all(sides) else []
        return self._differences

    def _compared(self, narrow: Config, wide: Config) -> Iterator[Unlike]:
        others = {kernel.function.view.declaration: kernel for kernel in self.kernels(narrow)}
        for kernel in self.kernels(wide):
            other = others.get(kernel.function.view.declaration)
            second = self._examination(kernel, 0, wide) if other else None
            first = self._examination(other, 0, narrow) if other and second and second.is_exact else None
            if first and second and first.is_exact and first.outcome and second.outcome:
                found = () if first.shown or second.shown else differences(first.outcome.run, second.outcome.run)
                yield from (Unlike(kernel.function, second.outcome.trial, each) for each in islice(found, 1))

    def split(self, function: ir.Function, barriers: frozenset[ir.Node], config: Config) -> Verdict:
        """It is ruled out if it is for every launch in sight."""
        kernel = next((each for each in self.kernels(config) if each.function is function), None)
        launches = {_likeness(each): each for each in self._launches(config).get(function.view.declaration, [])}
        if kernel is None or not 0 < len(launches) <= 2 * _MOST_LAUNCHES:
            return Verdict()
        for key, launch in launches.items():
            answers = self._verdicts.setdefault((function, barriers, key), [])
            verdict = self._roots.program.per_config(answers, config, partial(_split, kernel, launch, barriers))
            if not verdict.is_ruled_out:
                return verdict
        return Verdict(is_ruled_out=True)


def _split(kernel: Kernel, launch: Launch, barriers: frozenset[ir.Node], viewpoint: Viewpoint) -> Verdict:
    resolver = Resolver(viewpoint)
    return verdict_on(resolver, Plan(resolver, kernel.function, launch, kernel.axes), barriers)


def _works_together(trace: Trace) -> bool:
    shared = (access for access in trace.of(Access) if access.address.root and access.address.root.space == "shared")
    return any(sync.reach == "block" for sync in trace.of(Sync)) or any(shared) or bool(trace.of(WaveOp))


def _is_an_array(statement: ir.Node) -> bool:
    return isinstance(statement, ir.Variable) and bool(statement.type.bounds)


def _likeness(launch: Launch | None) -> object:
    if launch is None:
        return None
    numbers = (*launch.block, *launch.grid, *launch.arguments, *filter(None, [launch.shared_bytes]))
    template = (each.const if isinstance(each, Value) else repr(each) for each in launch.kernel.arguments.values())
    return (launch.site.node.span, *(each.const for each in numbers), *template)


def _distinct(launches: list[Launch]) -> list[Launch]:
    """A few, with the largest and best known blocks first, and each block once before any twice."""

    def rank(launch: Launch) -> tuple[bool, bool, int]:
        x, y, z = (size.const or 0 for size in launch.block)
        is_open = any(isinstance(each, Value) and each.const is None for each in launch.kernel.arguments.values())
        return 0 < x * y * z <= 64, is_open or not x * y * z, -x * y * z

    ranked = sorted({_likeness(launch): launch for launch in launches}.values(), key=rank)
    by_block = {tuple(size.const for size in launch.block): launch for launch in reversed(ranked)}
    return list(dict.fromkeys([*sorted(by_block.values(), key=rank), *ranked]))[:_MOST_LAUNCHES]
