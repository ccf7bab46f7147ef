"""Kernels whose wave width comes from outside, as a template argument or a parameter, are traced again with it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import final

from portlint.evaluators.tracer import tracer
from portlint.evaluators.tracer.events import (
    Access,
    Comparison,
    Launch,
    LoopRun,
    Narrowing,
    Operation,
    Subscript,
    Sync,
    Trace,
    WaveOp,
)
from portlint.evaluators.tracer.tracer import Root
from portlint.evaluators.tracer.values import FieldOf, Parameter, loop_variables, terms_of_all
from portlint.preprocess.configs import Config
from portlint.program.flags import DATA, GROUP, RUNTIME, TEMPLATE, THREAD, WAVE
from portlint.program.model import Argument, Named, Pack, Type, Value
from portlint.program.program import Answers, Program, Viewpoint
from portlint.program.resolver import Resolver
from portlint.program.templates import identity
from portlint.program.triggers import TOGETHER
from portlint.program.values import Aggregate, Opaque, TemplateValue, is_operation
from portlint.syntax import ir

_MOST_SPECIALISATIONS = 3  # of one kernel
_FULL_MASKS = (0xFFFFFFFF, 0xFFFFFFFFFFFFFFFF)
_WIDTHS_AND_SPELLINGS = frozenset({5, 6, 16, 31, 32, 63, 64})


@final
class Specialiser:
    __slots__ = ("_open", "_program", "_traces")

    def __init__(self, program: Program) -> None:
        self._program = program
        self._open: dict[Trace, _OpenWidths] = {}
        self._traces: dict[Trace, dict[object, Answers[Trace]]] = {}

    def trace_for(self, generic: Trace, launch: Launch | None, config: Config) -> Trace:
        """With what a launch makes of the width, or else the kernel's default template arguments."""
        kernel = generic.function
        if kernel is None or not kernel.is_kernel:
            return generic
        widths = self._open.get(generic) or self._open.setdefault(generic, _OpenWidths(generic))
        policies = self.policies(launch) if launch else {}
        if not widths.exist and not policies:
            return generic
        template = launch.kernel.arguments if launch else self._defaults(kernel, config)
        known = {**policies, **widths.in_template(template)}
        known = {name: each for name, each in known.items() if self._is_alike_on_the_device(each, config)}
        root = Root(kernel, (), None, known, widths.in_arguments(launch.arguments if launch else ()))
        traces, key = self._traces.setdefault(generic, {}), _likeness(root)
        if not key or (key not in traces and len(traces) >= _MOST_SPECIALISATIONS):
            return generic
        return self._program.per_config(traces.setdefault(key, []), config, lambda seen: tracer.trace(seen, root))

    def policies(self, launch: Launch) -> dict[str, Argument]:
        """The classes among a launch's template arguments in which threads work together."""
        relevance, given = self._program.on_device, launch.kernel.arguments.items()
        records = ((name, each, each.scope.record) for name, each in given if isinstance(each, Type) and each.scope)
        return {name: each for name, each, record in records if record and relevance.of_record(record) & TOGETHER}

    def _defaults(self, kernel: ir.Function, config: Config) -> dict[str, Argument]:
        resolver = Resolver(Viewpoint(self._program, config))
        bound = resolver.templates.bind(kernel, {}, resolver.as_written(kernel)[0])[1]
        return {name: each for name, each in bound.items() if isinstance(each, Type | Value)}

    def _is_alike_on_the_device(self, argument: Argument, config: Config) -> bool:
        """The host pass names a class as it sees it."""
        record = argument.scope.record if isinstance(argument, Type) and argument.scope else None
        return record is None or self._program.unit.view(record.view.declaration, config.bit)[0] is record.view


def instantiated(node: ir.Instantiation, viewpoint: Viewpoint) -> Iterator[Root]:
    """The device functions that an explicit instantiation gives a width, if threads work together in them."""
    resolver, qualifier = Resolver(viewpoint), node.name.scope
    written = (*(node.name.arguments or ()), *(qualifier.arguments or () if qualifier else ()))
    given = resolver.arguments(written, resolver.as_written(node)[0])
    for callee in resolver.instantiated(node) if any(_is_a_width(each) or _is_a_class(each) for each in given) else ():
        function = callee.function
        if "device" in function.specifiers and viewpoint.relevance.of_function(function) & TOGETHER:
            bound = {name: each if isinstance(each, Pack) else _unnamed(each) for name, each in callee.bound.items()}
            yield Root(function, (), callee.owner, bound)


def meant_for(wave: int, instantiations: list[Launch]) -> list[Launch]:
    """Where there is one for 32 and one for 64, and no third, another file picks by the GPU."""
    given = [
        {name: each.const for name, each in launch.kernel.arguments.items() if isinstance(each, Value)}
        for launch in instantiations
    ]
    widths = [name for name in (given[0] if given else ()) if {each.get(name) for each in given} == {32, 64}]
    pairs = zip(instantiations, given, strict=True)
    return [launch for launch, numbers in pairs if len(widths) != 1 or numbers[widths[0]] == wave]


@final
class _OpenWidths:
    """What the numbers that steer a kernel's lanes depend on, where they are not known."""

    __slots__ = ("_asks_a_class", "_asks_a_trait", "_names", "_parameters")

    def __init__(self, trace: Trace) -> None:
        parts = set(terms_of_all(value for value in _steering(trace) if value.const is None))
        self._names = {part.name for part in parts if type(part) is TemplateValue}
        self._asks_a_class = any(map(_is_held_by_a_class, parts))
        if trace.of(Sync) and not self._asks_a_class:
            tests = (each.value for each in trace.of(Comparison) if each.value.flags & THREAD)
            self._asks_a_class = any(_is_held_by_a_class(side.bare) for test in tests for side in test.args)
        own = {each.name for each in trace.function.template or ()} if trace.function else set()
        self._asks_a_trait = any(not cut.bits and cut.type.name not in own for cut in trace.of(Narrowing))
        masks = [call.mask for call in trace.of(WaveOp) if call.mask and call.mask.const is None]
        self._asks_a_trait |= any(mask.flags & ~DATA & ~RUNTIME == TEMPLATE for mask in masks)
        parts.update(mask.bare for mask in masks)
        self._parameters = {key for part in parts if (key := _parameter_behind(part, trace))}

    @property
    def exist(self) -> bool:
        return bool(self._names or self._asks_a_class or self._asks_a_trait or self._parameters)

    def in_template(self, template: Mapping[str, Argument]) -> dict[str, Argument]:
        """Those that may be a width, or hold one. Any may choose the type of a mask."""
        if self._asks_a_trait:
            return {name: _unnamed(each) for name, each in template.items() if _is_known(each)}
        classes = {name: each for name, each in template.items() if self._asks_a_class and _is_a_class(each)}
        numbers = {name: _unnamed(each) for name, each in template.items() if name in self._names and _is_a_width(each)}
        return classes | numbers

    def in_arguments(self, arguments: Sequence[Value]) -> dict[tuple[int, str], Value]:
        passed = ((key, _passed(arguments, *key)) for key in sorted(self._parameters))
        return {key: value for key, value in passed if value and (_is_a_width(value) or value.const in _FULL_MASKS)}


def _likeness(root: Root) -> tuple[object, ...]:
    """Equal for launches that one trace serves."""
    classes = (identity(each) for each in root.template.values() if isinstance(each, Type))
    numbers = (
        (key, each.const) for key, each in (*root.template.items(), *root.given.items()) if isinstance(each, Value)
    )
    return (*classes, *numbers)


def _steering(trace: Trace) -> Iterator[Value]:
    """The numbers that divide a thread index, scale or bound a lane, or steer a shuffle."""
    calls, operations = trace.of(WaveOp), [each.value for each in trace.of(Operation)]
    if not calls and not any(value.flags & GROUP and value.flags & WAVE for value in operations):
        return
    yield from (value.args[1] for value in operations if value.args[0].flags & ~value.args[1].flags & THREAD)
    for call in calls:
        for value in filter(None, (call.selector, call.width)):
            yield value
            yield from (counter.loop.test for counter in loop_variables(value))
    counters = (counter for run in trace.of(LoopRun) for counter in run.variables if counter.args[0].flags & GROUP)
    yield from (counter.args[-1].bare.args[-1] for counter in counters if counter.args[-1].bare.args)
    yield from (subscript.bound for subscript in trace.of(Subscript))
    addresses = (access.address for access in trace.of(Access) if access.address.flags & WAVE)
    products = (part for part in terms_of_all(addresses) if is_operation(part, "*"))
    for pair in (*products, *(comparison.value for comparison in trace.of(Comparison))):
        for lane, other in (pair.args, pair.args[::-1]):
            if lane.flags & GROUP and lane.flags & WAVE and other.flags & (TEMPLATE | DATA) == TEMPLATE:
                yield other


def _is_held_by_a_class(value: Value) -> bool:
    return type(value) is Opaque and value.flags == TEMPLATE


def _parameter_behind(value: Value, trace: Trace) -> tuple[int, str] | None:
    path: list[str] = []
    while type(value) is FieldOf:
        path.insert(0, value.name)
        value = value.args[0].bare
    is_own = type(value) is Parameter and value in trace.parameters
    return (trace.parameters.index(value), ".".join(path)) if is_own else None


def _passed(arguments: Sequence[Value], position: int, field: str) -> Value | None:
    if position >= len(arguments):
        return None
    value = arguments[position]
    for name in field.split(".") if field else ():
        whole = value.bare
        if type(whole) is not Aggregate or name not in whole.fields:
            return None
        value = whole.fields[name]
    return value


def _is_a_width(argument: Argument) -> bool:
    """One that follows the hardware is right as the host chose it, or the host's fault."""
    return isinstance(argument, Value) and argument.const in _WIDTHS_AND_SPELLINGS and not argument.flags & WAVE


def _is_known(argument: Argument) -> bool:
    if isinstance(argument, Value):
        return argument.const is not None and not argument.flags & WAVE
    return argument.kind not in ("template", "unknown")


def _is_a_class(argument: Argument) -> bool:
    return isinstance(argument, Type) and argument.kind == "record"


def _unnamed(argument: Argument) -> Argument:
    """It is given its parameter's name again."""
    return argument.args[0] if type(argument) is Named else argument
