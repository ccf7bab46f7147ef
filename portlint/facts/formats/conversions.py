"""The FP8 conversions that a target runs, each with the launch that leads to it."""

from collections.abc import Iterator
from typing import NamedTuple

from portlint.evaluators.tracer.events import Fp8Conversion, Launch, Site, Trace
from portlint.evaluators.tracer.values import walk
from portlint.facts.block.instance import Instance
from portlint.knowledge.fp8 import FORMATS, Format
from portlint.program.flags import CAPABILITY, LIMIT, LOOP, TEMPLATE
from portlint.program.model import Type, Value
from portlint.program.values import SameType


class Conversion(NamedTuple):
    event: Fp8Conversion
    format: Format
    trace: Trace
    launch: Launch | None
    on_device: bool
    kernels: list[list[Instance]]  # all that the target launches

    @property
    def site(self) -> Site:
        return self.event.site

    @property
    def gist(self) -> object:
        return self.format

    @property
    def arguments(self) -> dict[Value, Value]:
        """What the launch gives for each parameter."""
        return dict(zip(self.trace.parameters, self.launch.arguments, strict=False)) if self.launch else {}

    def earlier_kernels(self) -> Iterator[Instance]:
        """Those that the same host function launches on the way to this one."""
        if self.launch is None:
            return
        site = self.launch.site
        start = site.frame.chain()[-1]
        for instance in (each for instances in self.kernels for each in instances):
            other = instance.launch.site if instance.launch else site
            if other.order < site.order and other.frame.chain()[-1] is start and not other.excludes(site):
                yield instance

    @property
    def is_by_a_class(self) -> bool:
        return self.event.is_by_a_class

    @property
    def may_not_be_compiled(self) -> bool:
        """A template may have no such instance, and host code may be the only caller of a `__host__ __device__`."""
        outermost = self.site.frame.chain()[-1].function
        is_open = outermost is None or bool(outermost.template) or "host" in outermost.specifiers
        return self.site.may_be_discarded or (is_open and self.launch is None)

    @property
    def may_be_for_other_gpus(self) -> bool:
        """The host asks the device before it launches this, or a test of types stands round it."""
        on_host = self.launch.site.guard.chain() if self.launch else []
        if any(guard.test.flags & (LIMIT | CAPABILITY) and guard.test.const is None for guard in on_host):
            return True
        parts = (walk(guard.test, lambda part: part.flags & (TEMPLATE | LOOP)) for guard in self.site.guard.chain())
        return any(SameType in map(type, each) for each in parts)

    @property
    def always_runs(self) -> bool:
        """In a kernel that is not one of several among which the host or a flag chooses."""
        guards = (*self.site.guard.chain(), *(self.launch.site.guard.chain() if self.launch else ()))
        is_chosen = any(guard.kind == "branch" and guard.test.bare.type.kind != "bool" for guard in guards)
        is_chosen |= any(guard.kind == "branch" and not guard.test.bare.args for guard in guards)
        function = self.trace.function
        return self.trace.is_kernel and function is not None and not function.template and not is_chosen


def conversions(launched: list[list[Instance]], host: list[Trace]) -> Iterator[Conversion]:
    for instance in (each for instances in launched for each in instances if Fp8Conversion in each.trace.events):
        launch = instance.launch
        for event in instance.trace.of(Fp8Conversion):
            known = event.format if isinstance(event.format, Format) else _given(event.format, launch)
            if known and event.site.guard.runs and instance.may_reach(event.site.guard):
                yield Conversion(event, known, instance.trace, launch, True, launched)
    for trace in host:
        for event in trace.of(Fp8Conversion):
            if isinstance(event.format, Format) and event.site.guard.runs:
                yield Conversion(event, event.format, trace, None, False, launched)


def _given(parameter: str, launch: Launch | None) -> Format | None:
    argument = launch.kernel.arguments.get(parameter) if launch else None
    return FORMATS.get(argument.name) if isinstance(argument, Type) else None
