"""How much shared memory kernels ask for, and the constants that stand for a GPU's capacity."""

from collections.abc import Iterator
from functools import cache
from itertools import starmap
from typing import NamedTuple

from portlint.evaluators.tracer.events import Comparison, Launch, OptIn, Result, SharedVariable, Site, Trace
from portlint.evaluators.tracer.values import Parameter, choices, loop_variables, terms
from portlint.facts.block.instance import Instance
from portlint.facts.evidence.numbers import are_alike
from portlint.facts.evidence.origins import Origin, origin, unwrapping
from portlint.knowledge.names import names_shared_memory
from portlint.program.flags import LIMIT
from portlint.program.layout import round_up
from portlint.program.model import Named, Value
from portlint.program.values import Binary, Number, Select, SizeOf, binary, is_operation, number
from portlint.targets import KIB, all_targets

_LARGEST_RESERVE = 8 * KIB
_HOST_SHARED_MEMORY = frozenset({"mmap", "shm_open", "shmget", "shmat", "ftruncate", "memfd_create"})


class SharedArray(NamedTuple):
    name: str
    site: Site
    bytes: int
    end: int  # the kernel's total up to and including it
    is_dependent: bool  # on template arguments


class Request(NamedTuple):
    """Dynamic shared memory, asked for by a launch or allowed by an opt-in."""

    site: Site
    bytes: int
    origin: Origin


def static_arrays(instance: Instance) -> Iterator[SharedArray]:
    """Those of known size. An array that nothing uses is not allocated."""
    end, seen = 0, set()
    for shared in instance.compiled(SharedVariable):
        measured = (
            shared.layout.measure(instance.threads.arguments) if not instance.is_symbolic else shared.layout.measure()
        )
        is_reached = instance.threads.present(shared.site.guard).may
        key = (shared.site.node, measured, shared.instance)  # each instance of a template has its own
        if measured and shared.variable in instance.trace.used and is_reached and key not in seen:
            seen.add(key)
            end = round_up(end, measured[1]) + measured[0]
            is_dependent = shared.layout.of_one_instance or shared.layout.measure() is None
            yield SharedArray(shared.variable.name, shared.site, measured[0], end, is_dependent)


def is_behind_a_query(site: Site) -> bool:
    return any(guard.test.flags & LIMIT and guard.test.const is None for guard in site.guard.chain())


def request(event: Launch | OptIn) -> Request | None:
    size = event.shared_bytes
    if size is None or not size.const or size.const < 0 or is_behind_a_query(event.site):
        return None
    return Request(event.site, size.const, origin(unwrapping(size), f"is {size.const} bytes"))


class Budget(NamedTuple):
    site: Site
    bytes: int
    origin: Origin
    use: Site
    request: Site | None = None  # that it bounds


@cache
def _capacities() -> frozenset[int]:
    sizes = (
        size for t in all_targets().values() for size in (t.shared_bytes, t.static_shared_bytes, t.unit_shared_bytes)
    )
    return frozenset(size - slack for size in sizes if size for slack in (0, KIB)) | {128 * KIB}


def budgets(trace: Trace) -> Iterator[Budget]:
    """Capacities that limit or size a request."""
    asking: list[Launch | OptIn] = [*trace.of(Launch), *trace.of(OptIn)]
    requests = [(event.site, event.shared_bytes) for event in asking if event.shared_bytes]
    sizes = {size.bare for _, size in requests}
    for comparison in (each for each in trace.of(Comparison) if each.value.operator in ("<", "<=", ">", ">=")):
        for size, limits in starmap(_in_bytes, (comparison.value.args, comparison.value.args[::-1])):
            if not (options := [limits] if limits.const else _options(limits)):
                continue
            if size.const is not None and limits.bare in sizes:
                continue  # a request that is as large as some GPU's capacity is still the request
            is_reported = size.flags & LIMIT or (limits.flags & LIMIT and limits.const is None)
            if is_reported:
                continue
            for limit, counts_items in filter(None, map(_capacity_in, options)):
                is_a_request = _sizes_one(size, sizes) if counts_items else _is_a_request(size, limits, sizes, trace)
                if is_a_request and not _only_guards_the_opt_in(comparison, limit, trace):
                    bounded = (site for site, asked in requests if any(are_alike(size, part) for part in terms(asked)))
                    yield _budget(limit, comparison.site)._replace(request=next(bounded, None))
    launched = [launch.shared_bytes for launch in trace.of(Launch) if launch.shared_bytes]
    for site, size in requests:
        if size.const in _capacities() and launched and all(other.const is None for other in launched):
            yield from [_budget(size, site)] if not is_behind_a_query(site) else []
        elif not size.flags & LIMIT:
            yield from (_budget(limit, site) for limit in _divided_up(size))
    name, results = trace.function.name if trace.function else "", trace.of(Result)
    gives_the_limit = len(results) == 1 and names_shared_memory(name) and "max" in name.lower()
    if gives_the_limit and results[0].value.const in _capacities() and not results[0].site.guard.parent:
        yield _budget(results[0].value, results[0].site)


def _options(limit: Value) -> list[Value]:
    """The constants that conditions choose it from, also where the choice is in KiB and scaled afterwards."""
    scaled = limit.bare
    if type(scaled) is Binary and (scaled.operator, scaled.args[1].const) in (("*", KIB), ("<<", 10)):
        in_kib = (each for each in choices(scaled.args[0]) if each.const)
        return [binary("*", each, number(KIB, None), each.bare.node) for each in in_kib]
    return list(choices(limit)) if type(scaled) is Select else []


def _capacity_in(limit: Value) -> tuple[Value, bool] | None:
    """Also one less a reserve, or divided by the size of an item; and whether it is divided."""
    counts_items = False
    while limit.const is not None:
        part = limit.bare
        is_per_item = is_operation(part, "/") and type(part.args[1].bare) is SizeOf
        if limit.const in _capacities() and not is_per_item:
            return limit, counts_items
        if not is_per_item and not (is_operation(part, "-") and 0 <= (part.args[1].const or 0) <= _LARGEST_RESERVE):
            break
        limit, counts_items = part.args[0], counts_items or is_per_item
    return None


def _sizes_one(count: Value, sizes: set[Value]) -> bool:
    """A request is this count of items, times their size."""
    products = (part for size in sizes for part in terms(size) if is_operation(part, "*"))
    return count.const is None and any(are_alike(count, side) for product in products for side in product.args)


def _in_bytes(size: Value, limit: Value) -> tuple[Value, Value]:
    """`size / 1024 > limit` as `size > limit * 1024`."""
    scaled = size.bare
    is_in_kib = type(scaled) is Binary and (scaled.operator, scaled.args[1].const) in (("/", KIB), (">>", 10))
    if not is_in_kib or limit.const is None:
        return size, limit
    exact = scaled.args[0].bare
    is_rounded_up = is_operation(exact, "+") and exact.args[1].const == KIB - 1
    return exact.args[0] if is_rounded_up else exact, binary("*", limit, number(KIB, None), limit.node)


def _budget(limit: Value, use: Site) -> Budget:
    path = list(unwrapping(limit))
    if is_operation(product := path[-1], "*", "<<"):  # a capacity in KiB, scaled where it is used
        factor = next((side for side in product.args if side.const not in (KIB, 10)), product)
        path += unwrapping(factor) if origin(unwrapping(factor), "").name else ()
    return Budget(
        use.at(path[-1].node or use.node),
        limit.const or 0,
        origin(path, f"is fixed at {path[-1].const} {'bytes' if path[-1].const == limit.const else 'KiB'}"),
        use,
    )


def _divided_up(size: Value) -> Iterator[Value]:
    for part in (part for part in terms(size) if type(part) is Binary):
        limits = part.args if is_operation(part, "min") else part.args[:1] if is_operation(part, "/", "-") else ()
        found = filter(None, map(_capacity_in, limits)) if not is_operation(part, "-") or part.const is None else ()
        yield from (limit for limit, _ in found)


def _is_a_request(size: Value, limit: Value, sizes: set[Value], trace: Trace) -> bool:
    if size.const is not None and type(size.bare) is Number:
        return False
    if (
        (size.const is None and any(are_alike(size, each) for each in sizes))
        or size.bare in sizes
        or (is_operation(size.bare, "+") and sizes.intersection(side.bare for side in size.bare.args))
    ):
        return True
    shrunk = set(loop_variables(size))  # a loop that halves a tile until it fits
    if any(shrunk.intersection(loop_variables(request)) for request in sizes):
        return True
    names = [
        step.name
        for side in (size, limit)
        for step in unwrapping(side)
        if isinstance(step, (Named, Parameter)) and step.name
    ]
    names += origin(unwrapping(limit), "").names
    return any(map(names_shared_memory, names)) and _HOST_SHARED_MEMORY.isdisjoint(trace.root.view.words)


def _only_guards_the_opt_in(comparison: Comparison, limit: Value, trace: Trace) -> bool:
    def is_under_it(site: Site) -> bool:
        return any(guard.kind == "branch" and comparison.value in terms(guard.test) for guard in site.guard.chain())

    asks = any("FuncSetAttribute" in word for word in comparison.site.node.view.words)
    is_threshold = limit.const is not None and limit.const <= 48 * KIB
    return is_threshold and (asks or any(is_under_it(opt_in.site) for opt_in in trace.of(OptIn)))
