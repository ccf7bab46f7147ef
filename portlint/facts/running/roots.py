"""Traces what one file declares, once for each set of configs that see it alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from portlint.evaluators.tracer.events import Launch, Trace
from portlint.evaluators.tracer.exact import Exact
from portlint.evaluators.tracer.tracer import Root, trace
from portlint.facts.block.instance import Instance
from portlint.facts.evidence.definitions import Definitions
from portlint.facts.running.execution import Execution
from portlint.facts.running.liveness import Liveness
from portlint.facts.running.selection import (
    JUDGED_ON_DEVICE,
    device_roots,
    host_roots,
    matters_on_host,
    members,
    only_launches,
)
from portlint.facts.running.specialising import Specialiser, instantiated, meant_for
from portlint.facts.vendors.answers import Vendors
from portlint.preprocess.configs import Config
from portlint.preprocess.outline import Declaration
from portlint.preprocess.source import Arm, Definition, SourceFile
from portlint.preprocess.view import View
from portlint.program.program import Program, Viewpoint
from portlint.program.relevance import Relevance
from portlint.program.shims import wrapped_function
from portlint.program.triggers import TOGETHER
from portlint.sources.span import Span
from portlint.syntax import ir


class Traced(NamedTuple):
    trace: Trace
    configs: int
    is_own: bool  # the file declares or instantiates it


class Roots:
    most_instantiations = 8  # explicit ones, of one function or class

    def __init__(
        self,
        program: Program,
        source: SourceFile,
        configs: int,
        only: set[Arm] | None,
    ) -> None:
        """With `only`, just the declarations that those arms hold or change are traced."""
        self.program = program
        self.source = source
        self.configs = configs & ~program.unit.refused
        self.views: dict[View, int] = {}  # of this file, with the configs that see each
        self.definitions = Definitions(program.unit)
        self.liveness = Liveness(program.unit)
        self._unit = program.unit
        self._only = only
        self._followed: dict[ir.Function, int] = {}
        self._instances: dict[tuple[Trace, int, Launch | None], Instance] = {}
        self._instantiations: Counter[tuple[str, int]] = Counter()
        self._specialiser = Specialiser(program)
        self._traced: list[Traced] = []
        self._executions: dict[object, Execution] = {}

    @cached_property
    def _declarations(self) -> list[Declaration]:
        declarations = self._unit.library.outline(self.source).declarations
        if (only := self._only) is None:
            return declarations
        changed = {item.name for arm in only for item in arm.items if isinstance(item, Definition)}
        return [
            d
            for d in declarations
            if not only.isdisjoint((*d.arms, *d.arms[0].enclosing())) or not changed.isdisjoint(d.words)
        ]

    @cached_property
    def vendors(self) -> Vendors:
        return Vendors(self.program, self._declarations, self.configs)

    @cached_property
    def host(self) -> list[Traced]:
        declarations = [d for d in self._declarations if self._matters_on_host(d)]
        if self._unit.top is not self.source:
            # A header's kernels are launched by the file that includes it.
            kernels = {name for d in self._declarations if "__global__" in d.head for name in d.names}
            outline = self._unit.library.outline(self._unit.top).declarations if kernels else []
            users = (d for d in outline if not kernels.isdisjoint(d.words))
            declarations += [d for d in users if "__global__" not in d.head or d.is_instantiation]
        # Callers stand below their callees, and a callee that a caller has covered needs no trace of its own.
        return [
            traced
            for d in reversed(declarations)
            for traced in self._trace_all(d, self._unit.configs.host, self._host_roots)
        ]

    @cached_property
    def device(self) -> list[Traced]:
        launched = (launch.kernel.function for traced in self.host for launch in traced.trace.of(Launch))
        others = (f for f in launched if f and f.view.source not in (self.source, self._unit.top))
        elsewhere = (kernel.view.declaration.whole for kernel in others)
        declarations = [
            d for d in reversed(self._declarations) if self._reach(d, self.program.on_device) & JUDGED_ON_DEVICE
        ]
        declarations += [d for d in dict.fromkeys(elsewhere) if self._reach(d, self.program.on_device) & TOGETHER]
        declarations.sort(key=lambda declaration: "__global__" not in declaration.head)
        on_device = self._unit.configs.device
        traces = [traced for d in declarations for traced in self._trace_all(d, on_device, self._device_roots)]
        return traces + list(self._driven_by_policies({traced.trace.root.view.declaration for traced in traces}))

    def _driven_by_policies(self, done: set[Declaration]) -> Iterator[Traced]:
        """The kernels that matter only through a class that a launch hands them."""
        launches = (launch for traced in self.host for launch in traced.trace.of(Launch))
        kernels = (each.kernel.function for each in launches if self._specialiser.policies(each))
        for declaration in dict.fromkeys(kernel.view.declaration.whole for kernel in kernels if kernel):
            wanted = (
                self._unit.presence(declaration) & self.configs & self._unit.configs.device & ~self._unit.configs.spare
            )
            for view, same in self._views_of(declaration, wanted) if declaration not in done else ():
                for root in members(self.program.parsed(view).nodes):
                    yield from self._trace_root(root, same)

    def traced_so_far(self) -> list[Traced]:
        """Without starting a pass that no selected rule needed."""
        return self._traced

    def _reach(self, declaration: Declaration, relevance: Relevance) -> int:
        return relevance.of(declaration) if self._unit.presence(declaration) & self.configs else 0

    def _matters_on_host(self, declaration: Declaration) -> bool:
        return bool(self._unit.presence(declaration) & self.configs) and matters_on_host(self.program, declaration)

    def _trace_all(
        self, declaration: Declaration, in_pass: int, roots_of: Callable[[View], Iterator[Root]]
    ) -> Iterator[Traced]:
        configs = self._unit.configs
        left = self._unit.presence(declaration) & self.configs & in_pass
        left &= ~self._idle_spares(declaration, left)
        for view, same in self._views_of(self.program.abridged(declaration), left):
            matters = in_pass == configs.host or self._matters_on_device(view, same)
            for root in roots_of(view) if matters or view.declaration.left_out else ():
                wanted = same if matters else 0
                if isinstance(root.node, ir.Function) and root.node.left_out:
                    bodies = self._views_of(root.node.left_out, same)
                    wanted = sum(
                        seen_by for body, seen_by in bodies if matters or self._matters_on_device(body, seen_by)
                    )
                yield from self._trace_root(root, wanted)

    def _views_of(self, declaration: Declaration, left: int) -> Iterator[tuple[View, int]]:
        configs = self._unit.configs
        while left:
            view, same = self._unit.view(declaration, configs.first(left & ~configs.spare or left).bit)
            same &= left
            left &= ~same
            if declaration.source is self.source:
                self.views[view] = self.views.get(view, 0) | same
            yield view, same

    def _matters_on_device(self, view: View, configs: int) -> bool:
        return self.program.on_device.of_view(view, bool(configs & self._unit.configs.amd))

    def _idle_spares(self, declaration: Declaration, wanted: int) -> int:
        """The further values of `__CUDA_ARCH__` that lead into no arm in which threads work together."""
        configs = self._unit.configs
        needed, idle = wanted & configs.nvidia & ~configs.spare, wanted & configs.spare
        for arm in declaration.arms if idle else ():
            takers = self._unit.takers(arm) & wanted & configs.nvidia
            if takers and not takers & needed and (arm is declaration.arms[0] or self.program.on_device.of_arm(arm)):
                needed |= 1 << takers.bit_length() - 1  # the newest takes most of the arms that follow
        return idle & ~needed

    def exact(self, viewpoint: Viewpoint, root: ir.Node) -> Exact | None:
        return None

    def _trace_root(self, root: Root, wanted: int) -> Iterator[Traced]:
        configs = self._unit.configs
        left = wanted & ~self._followed.get(root.node, 0) if isinstance(root.node, ir.Function) else wanted
        if isinstance(root.node, ir.Instantiation) and not self._may_instantiate(root.node, wanted):
            return
        while left:
            viewpoint = Viewpoint(self.program, configs.first(left))
            starts = [root]
            if viewpoint.device and isinstance(root.node, ir.Instantiation):
                starts = list(instantiated(root.node, viewpoint))
            results = [trace(viewpoint, start, self.exact(viewpoint, start.node)) for start in starts]
            agree = viewpoint.agree & left | left & -left
            is_for_amd = viewpoint.bit & configs.host & configs.amd and only_launches(self.program, results[0])
            done = agree | left & configs.nvidia if is_for_amd else agree
            left &= ~done
            for function in (function for result in results for function in result.followed):
                self._followed[function] = self._followed.get(function, 0) | done
            is_own = root.node.view.source is self.source
            traced = [Traced(result, agree, is_own) for result in results if result.events or result.is_kernel]
            self._traced += traced
            yield from traced

    def _may_instantiate(self, node: ir.Instantiation, configs: int) -> bool:
        """A file may list hundreds for one launcher. A kernel's cost next to nothing."""
        key = (node.name.name, configs)
        self._instantiations[key] += 1
        return self._instantiations[key] <= self.most_instantiations or "__global__" in node.view.words

    def _device_roots(self, view: View) -> Iterator[Root]:
        return device_roots(self.program, view)

    def _host_roots(self, view: View) -> Iterator[Root]:
        return host_roots(self.program, view)

    def _seen_by(self, configs: int) -> list[View]:
        """The views of this file that tracing needed."""
        _ = self.device
        return [view for view, seen_by in self.views.items() if seen_by & configs]

    def functions(self, configs: int) -> Iterator[ir.Function]:
        """The device functions that hold a shuffle or a vote."""
        for view in (view for view in self._seen_by(configs) if wrapped_function(view.words)):
            nodes = (root.node for root in members(self.program.parsed(view).nodes))
            yield from (node for node in nodes if isinstance(node, ir.Function))

    def spelt(self, words: frozenset[str], configs: int) -> Iterator[tuple[str, Span]]:
        for view in self._seen_by(configs):
            for word in sorted(words & view.words):
                start = view.text.index(word)
                yield word, view.span(start, start + len(word))

    def host_traces(self, configs: int) -> list[Trace]:
        return [traced.trace for traced in self.host if traced.configs & configs]

    def execution(self, configs: int) -> Execution:
        """Of one target."""
        on_device = list(self._unit.configs.each(configs & self._unit.configs.device))
        host = self.host_traces(configs)
        key = (*map(self.likeness, on_device), *host)
        if key not in self._executions:
            launched = [instances for config in on_device for instances in self.instances(config)]
            self._executions[key] = Execution(launched, host)
        return self._executions[key]

    def likeness(self, config: Config) -> object:
        """Equal for the configs that get the same instances from the same launches."""
        traces = (traced.trace for traced in self.device if traced.configs & config.bit)
        return config.wave, config.target.amd, *traces

    def launches(self, config: Config) -> Iterator[Launch]:
        """Those that run on the config's target."""
        for host in self.host_traces(self._unit.configs.of_target[config.target]):
            yield from (launch for launch in host.of(Launch) if launch.site.guard.runs)

    def instance(self, traced: Trace, wave: int, launch: Launch | None) -> Instance:
        key = (traced, wave, launch)
        if key not in self._instances:
            self._instances[key] = Instance(traced, wave, launch)
        return self._instances[key]

    def instances(self, config: Config) -> Iterator[list[Instance]]:
        """For each device trace, an instance per launch."""
        by_kernel: dict[tuple[Declaration, str], list[Launch]] = {}
        for launch in self.launches(config):
            if function := launch.kernel.function:
                by_kernel.setdefault((function.view.declaration.whole, function.name), []).append(launch)
        for generic, _, is_own in (traced for traced in self.device if traced.configs & config.bit):
            kernel = generic.function if generic.is_kernel else None
            launches = by_kernel.get((kernel.view.declaration, kernel.name), []) if kernel else []
            # An explicit instantiation stands in for launches only where there are none.
            true_ones = [each for each in launches if not isinstance(each.site.node, ir.Instantiation)]
            launches = true_ones or meant_for(config.wave, launches)
            if launches:
                yield [self.instance(self.specialised(generic, each, config), config.wave, each) for each in launches]
            elif is_own:
                traces = dict.fromkeys((generic, self.specialised(generic, None, config)))
                yield [self.instance(each, config.wave, None) for each in traces]

    def specialised(self, generic: Trace, launch: Launch | None, config: Config) -> Trace:
        return self._specialiser.trace_for(generic, launch, config)
