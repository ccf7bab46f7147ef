"""All that a rule may know: what one file does on one target."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from portlint.evaluators.tracer.events import AnyEvent, Launch, LaunchBounds, OptIn, Site, Sync, Trace, WidthRead
from portlint.facts.block.instance import Fact, Instance
from portlint.facts.directives.choices import Conditionals
from portlint.facts.evidence.definitions import Definitions
from portlint.facts.hardware import usage
from portlint.facts.hardware.dispatching import is_never_launched
from portlint.facts.memory.survey import Survey
from portlint.facts.memory.witnesses import Fault, Mismatch, fault_of, mismatch_of, witness_of_split
from portlint.facts.running.execution import Execution
from portlint.facts.running.roots import Roots
from portlint.facts.vendors.answers import ForTarget
from portlint.knowledge.intrinsics import SYNC_BUILTINS_BY_DEFAULT, first_release
from portlint.knowledge.macros import INCLUDES_HIP_RUNTIME
from portlint.preprocess.configs import choose
from portlint.preprocess.source import Arm, Include
from portlint.program import shims
from portlint.sources.kinds import GPU_SUFFIXES, source_suffix
from portlint.sources.span import Span
from portlint.syntax import ir
from portlint.targets import Target
from portlint.witness import Witness


class Shim(NamedTuple):
    """A macro or a function that takes a mask and discards it."""

    name: str
    span: Span
    wraps: str
    call: Span | None = None


class Facts:
    def __init__(self, roots: Roots, survey: Survey, target: Target, only: set[Arm] | None) -> None:
        self.target = target
        self.path = roots.source.path
        self.rocm = roots.program.configs.build.rocm
        self._roots, self._survey, self._only = roots, survey, only
        self._unit, self._source = roots.program.unit, roots.source
        configs = roots.program.configs
        self._configs = configs.of_target[target] & roots.configs
        on_device = self._configs & configs.device
        self._bit = on_device & -on_device

    @cached_property
    def _execution(self) -> Execution:
        return self._roots.execution(self._configs)

    @property
    def launched(self) -> list[list[Instance]]:
        """For each kernel and device function, one instance per launch."""
        return self._execution.launched

    def on_device(self, question: Callable[[Instance], Iterable[Fact]]) -> list[tuple[Instance, Fact]]:
        """The answers of one analysis, each with the instance that it is about."""
        return self._execution.on_device(question)

    def once(self, key: object, work: Callable[[], Iterable[Fact]]) -> list[Fact]:
        """An answer that all targets share which run the same traces."""
        return self._execution.once(key, work)

    def in_traces(self, question: Callable[[Trace], Iterable[Fact]]) -> list[Fact]:
        """The answers of an analysis that needs no launch, in device and host code."""
        return self._execution.in_traces(question)

    @cached_property
    def host_traces(self) -> list[Trace]:
        return self._roots.host_traces(self._configs)

    def compiled(self, kind: type[AnyEvent]) -> list[AnyEvent]:
        """The events of a kind that the compiler meets, in device and host code."""
        return self._execution.compiled(kind)

    def on_host(self, kind: type[AnyEvent]) -> list[AnyEvent]:
        return [event for trace in self.host_traces for event in trace.of(kind)]

    def launches(self) -> list[tuple[Launch, Instance | None]]:
        return self._execution.launches

    def never_launches(self, arm: Arm) -> bool:
        """Whether the host keeps the kernels that hold a conditional off this GPU."""
        return is_never_launched(arm, self._roots.program, self.host_traces)

    def faults(self, kind: str) -> Iterator[Fault]:
        """What running a block of each kernel shows."""
        faults = (fault_of(each, self.target.name) for each in self._survey.sightings(self._configs))
        return (fault for fault in faults if fault.kind == kind)

    def mismatches(self) -> Iterator[Mismatch]:
        """The stores whose inputs are wrong on this target's width."""
        wrong = (each for each in self._survey.differences() if 96 - each.difference.size in self.target.waves)
        return (mismatch_of(each, self.target.name) for each in wrong)

    def splits_the_block(self, instance: Instance, barriers: Iterable[Sync]) -> Witness | bool | None:
        """A run in which only some threads reach a barrier. False where the host rules that out, else None."""
        function, config = instance.trace.function, self._roots.program.configs.first(self._bit)
        if function is None or instance.launch is None:
            return None
        is_ruled_out, split = self._survey.split(function, frozenset(each.site.node for each in barriers), config)
        return witness_of_split(split, self.target.name, config.wave) if split else False if is_ruled_out else None

    def opt_ins(self, kernel: str) -> list[OptIn]:
        return self._execution.opt_ins.get(kernel, [])

    @cached_property
    def conditionals(self) -> Conditionals:
        return Conditionals(self._roots.program, self._source, self._bit, self._only)

    @property
    def definitions(self) -> Definitions:
        return self._roots.definitions

    @cached_property
    def vendors(self) -> ForTarget:
        return ForTarget(self._roots.vendors, self._configs)

    def _reaches(self, arm: Arm) -> bool:
        return bool(self._unit.takers(arm) & self._configs) and (self._only is None or arm in self._only)

    def includes(self) -> Iterator[tuple[str, Include]]:
        """Each with the name between its brackets or quotes."""
        named = (include for include in self._source.includes if include.written[0] in '<"')
        return ((include.written[1:-1], include) for include in named if self._reaches(include.arm))

    def shims(self) -> Iterator[Shim]:
        for definition in self._source.definitions:
            macro = definition.macro
            if macro and shims.mask_position(macro) is not None and self._reaches(definition.arm) and macro.span:
                yield Shim(macro.name, macro.span, shims.wrapped_function(macro.words) or "")
        for function in self._roots.functions(self._configs):
            if shims.mask_parameter(function):
                wraps, call = shims.wrapped_call(function)
                yield Shim(function.name, function.span, wraps, call)

    def spelt(self, words: frozenset[str]) -> Iterator[tuple[str, Span]]:
        """Keywords that the parse never sees, where this target's text holds them."""
        return self._roots.spelt(words, self._configs)

    def defines(self, macro: str) -> bool:
        return choose(self._unit.macros.get(macro, ()), self._bit)[0] is not None

    def has_intrinsic(self, name: str) -> bool:
        """Whether this release of HIP, as the project sets it up, declares a warp intrinsic."""
        if not name.startswith("__") or "sync" not in name:
            return True
        if self.rocm >= SYNC_BUILTINS_BY_DEFAULT:
            return not self.defines("HIP_DISABLE_WARP_SYNC_BUILTINS")
        return self.rocm >= first_release(name) and self.defines("HIP_ENABLE_WARP_SYNC_BUILTINS")

    def imports(self, name: str, at: ir.Node) -> bool:
        """Whether a `using` brings the standard library's function of this name into scope."""
        wanted = re.compile(rf"\busing\s+(namespace\s+(::)?std|(::)?std::{name})\s*;")
        usings = (
            d
            for d in (*self._unit.declarations(name), *self._unit.declarations("std"))
            if self._unit.presence(d) & self._configs
        )
        return any(wanted.search(text) for text in (at.view.text, *(declaration.text for declaration in usings)))

    @cached_property
    def is_compiled_as_hip(self) -> bool:
        """As opposed to plain C++ that only calls the runtime."""
        has_kernels = (
            mark in source.code for source in self._unit.arms for mark in ("__global__", "__device__", "<<<")
        )
        return source_suffix(self._unit.top.path) in GPU_SUFFIXES or any(has_kernels)

    def mentions(self, word: str) -> bool:
        return word in self._source.code

    @property
    def includes_hip_runtime(self) -> bool:
        return self.defines(INCLUDES_HIP_RUNTIME)

    @property
    def has_includers(self) -> bool:
        """Its functions have callers that are not seen here."""
        return self._unit.top is not self._source

    def is_called(self, site: Site) -> bool:
        """False inside a helper whose every call stands in an arm for other targets."""
        outermost = site.frame.chain()[-1].function
        return not outermost or bool(self._roots.liveness.callers(outermost.view.declaration) & self._bit)

    def is_for_one_vendor(self, node: ir.Node) -> bool:
        """Whether an `#if` that names a vendor stands round the node."""
        return self._roots.program.subjects.tests_vendor(node.view.arm_at(node.start))

    def follows_the_vendor(self, bounds: LaunchBounds) -> bool:
        return usage.follows_the_vendor(bounds, self._roots.program.subjects)

    def tests_of_a_stand_in(self) -> Iterator[Site]:
        """The comparisons of a generation with a macro that falls back to 0 where `__CUDA_ARCH__` is undefined."""
        return usage.tests_of_a_stand_in(self._execution.tests_of_zero, self._roots.program.subjects)

    def misses_the_width(self, read: WidthRead) -> bool:
        """A width that only the host pass takes, or that stands in for the retired width macro."""
        if (literal := usage.chosen_literal(read)) is None:
            return False
        arm = literal.view.arm_at(literal.start)
        return not self._unit.takers(arm) & self._bit or self._roots.program.subjects.tests_width_macro(arm)
