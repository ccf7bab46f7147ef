"""The traces and launches that a target runs. Targets that run the same share one, and with it every answer."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from portlint.evaluators.tracer.events import AnyEvent, Comparison, Launch, OptIn, Trace
from portlint.facts.block.instance import Fact, Instance
from portlint.facts.caches import per_file

_MOST_INSTANCES = 3


class Execution:
    def __init__(self, launched: list[list[Instance]], host: list[Trace]) -> None:
        """`launched` has one instance per launch for each kernel and device function."""
        self.launched = launched
        self.host = host
        self._instances = [instance for instances in launched for instance in _distinct(instances)]
        self._traces = (*dict.fromkeys(instance.trace for instance in self._instances), *host)
        self._answers: dict[object, list[Any]] = {}

    def once(self, key: object, work: Callable[[], Iterable[Fact]]) -> list[Fact]:
        if key not in self._answers:
            self._answers[key] = list(work())
        return self._answers[key]

    def on_device(self, question: Callable[[Instance], Iterable[Fact]]) -> list[tuple[Instance, Fact]]:
        return self.once(question, lambda: ((each, fact) for each in self._instances for fact in each.facts(question)))

    def in_traces(self, question: Callable[[Trace], Iterable[Fact]]) -> list[Fact]:
        return self.once(question, lambda: (fact for trace in self._traces for fact in _of(trace, question)))

    def compiled(self, kind: type[AnyEvent]) -> list[AnyEvent]:
        having = (instance for instance in self._instances if kind in instance.trace.events)
        on_device = (event for instance in having for event in instance.compiled(kind))
        return self.once(kind, lambda: (*on_device, *(event for trace in self.host for event in trace.of(kind))))

    @cached_property
    def tests_of_zero(self) -> list[Comparison]:
        """Those between constants, one of which is 0."""
        known = (each for trace in self._traces for each in trace.of(Comparison) if each.value.const is not None)
        return [each for each in known if any(side.const == 0 for side in each.value.args)]

    @cached_property
    def launches(self) -> list[tuple[Launch, Instance | None]]:
        kernels = {instance.launch: instance for instances in self.launched for instance in instances}
        launches = (launch for trace in self.host for launch in trace.of(Launch))
        return [(launch, kernels.get(launch)) for launch in launches if launch.site.guard.runs]

    @cached_property
    def opt_ins(self) -> dict[str, list[OptIn]]:
        by_kernel: dict[str, list[OptIn]] = {}
        for opt_in in (opt_in for trace in self.host for opt_in in trace.of(OptIn) if opt_in.site.guard.runs):
            by_kernel.setdefault(opt_in.kernel.name, []).append(opt_in)
        return by_kernel


@per_file
def _of(trace: Trace, question: Callable[[Trace], Iterable[Fact]]) -> list[Fact]:
    """Targets that differ in one trace still share the others."""
    return list(question(trace))


def _distinct(instances: list[Instance]) -> list[Instance]:
    """A few that run differently: first those with other traces or blocks."""
    if len(instances) == 1:
        return instances
    unlike = list({instance.signature: instance for instance in reversed(instances)}.values())[::-1]
    by_block = list({(instance.trace, instance.sizes): instance for instance in reversed(unlike)}.values())[::-1]
    return list(dict.fromkeys(by_block + unlike))[:_MOST_INSTANCES]
