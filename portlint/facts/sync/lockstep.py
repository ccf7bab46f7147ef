"""Shared memory that one lane writes and another reads, with nothing between to order them."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

from portlint.evaluators.tracer.control import Guard
from portlint.evaluators.tracer.events import Access, Site, Sync
from portlint.evaluators.tracer.values import LoopVariable, Offset, Parameter, loop_variables
from portlint.facts.block.columns import members
from portlint.facts.block.instance import Instance
from portlint.facts.block.threads import Threads
from portlint.facts.caches import per_file
from portlint.facts.sync.addresses import AddressForm, Symbol, address_form
from portlint.program.flags import LOOP
from portlint.program.model import Value, Variable

_MOST_PAIRS = 120
_MOST_OPEN_STORES = 8


class Exchange(NamedTuple):
    store: Access
    load: Access
    writer: int  # one pair of threads that shows it
    reader: int
    needs_lanes: int  # how many threads must run in step: 32 or 64, or 0 where some pair is further apart

    @property
    def site(self) -> Site:
        return self.load.site

    @property
    def gist(self) -> object:
        return self.needs_lanes

    @property
    def array(self) -> str:
        return self.store.address.root.name if self.store.address.root else ""


def unordered_exchanges(instance: Instance) -> Iterator[Exchange]:
    """One for each run of statements between two synchronisations."""
    trace = instance.trace
    by_array: dict[Variable, list[Access]] = {}
    for access in trace.of(Access):
        root = access.address.root
        # Only shared memory is ever handed to a device function as a volatile array of data.
        if (
            root
            and not access.atomic
            and (root.space == "shared" or (access.address.type.volatile and not trace.is_kernel))
        ):
            by_array.setdefault(root, []).append(access)
    syncs, budget = sorted(_hoisted(trace.of(Sync)), key=_order), _MOST_PAIRS
    reported: set[object] = set()
    for accesses in by_array.values():
        for store, load, loop in _unordered_pairs(accesses, syncs):
            if (run := bisect_left(syncs, store.site.order, key=_order)) in reported:
                continue
            if not instance.knows_block and _are_in_two_buffers(store, load):
                continue  # the block is then meant to be small enough to keep them apart
            if (budget := budget - 1) < 0:
                return
            if exchange := _exchange(instance.threads, store, load, loop):
                reported.add(run)
                yield exchange


def _are_in_two_buffers(*accesses: Access) -> bool:
    """Through pointers to different, fixed places in one array."""
    elements = (access.address.bare for access in accesses)
    bases = (element.args[0] for element in elements if type(element) is Offset)
    pointers = (base.bare for base in bases if base.type.kind == "pointer")
    return len({pointer.args[1].const for pointer in pointers if type(pointer) is Offset} - {None}) > 1


def _hoisted(syncs: list[Sync]) -> Iterator[Sync]:
    """Where both arms of a branch synchronise, one of the two counts as standing outside it."""
    arms = {(sync.site.guard.test, sync.site.guard.holds) for sync in syncs}
    for sync in syncs:
        guard = sync.site.guard
        is_certain = guard.kind == "branch" and (guard.test, not guard.holds) in arms
        yield replace(sync, site=replace(sync.site, guard=guard.parent)) if is_certain and guard.parent else sync


def _order(event: Access | Sync) -> int:
    return event.site.order


def _unordered_pairs(accesses: list[Access], syncs: list[Sync]) -> Iterator[tuple[Access, Access, Guard | None]]:
    """A store and a load that can follow it, with the loop whose next trip the load is on, if any."""
    stores = sorted((access for access in accesses if access.stored), key=_order)
    for load in (access for access in accesses if not access.stored) if stores else ():
        guards, order = load.site.guard.chain(), load.site.order
        synced, stored = bisect_left(syncs, order, key=_order), bisect_left(stores, order, key=_order)
        for store in stores[max(0, stored - _MOST_OPEN_STORES) : stored]:
            between = (syncs[at] for at in reversed(range(bisect_left(syncs, store.site.order, key=_order), synced)))
            if not any(_is_on_path(sync, store, guards) for sync in between) and not _exclusive(store, guards):
                yield store, load, None
        for loop in [guard for guard in guards if guard.kind == "loop"][-1:]:
            end = bisect_left(stores, True, stored, key=lambda store: not store.site.guard.is_within(loop))
            first = bisect_left(syncs, True, 0, synced, key=lambda sync: sync.site.guard.is_within(loop))
            last = bisect_left(syncs, True, synced, key=lambda sync: not sync.site.guard.is_within(loop))
            for store in stores[max(stored, end - _MOST_OPEN_STORES) : end]:
                around = chain(range(first, synced), range(bisect_left(syncs, store.site.order, key=_order), last))
                if not any(_is_on_path(syncs[at], store, guards) for at in around):
                    yield store, load, loop


def _is_on_path(sync: Sync, store: Access, load_guards: list[Guard]) -> bool:
    """A synchronisation under a condition of its own orders nothing where that condition fails."""
    branches = (guard for guard in sync.site.guard.chain() if guard.kind == "branch" and not guard.constexpr)
    if sync.reach == "unknown" or not (own := [guard for guard in branches if _may_fail(guard.test, sync)]):
        return True
    shared = {(guard.test.bare, guard.holds) for guard in (*store.site.guard.chain(), *load_guards)}
    return all((guard.test.bare, guard.holds) in shared for guard in own)


def _may_fail(test: Value, sync: Sync) -> bool:
    """Other tests are mostly written twice, once round the store and once round its barrier."""
    is_a_flag = sync.reach == "wave" and type(test.bare) is Parameter
    return is_a_flag or bool(test.flags & LOOP)


def _exclusive(store: Access, load_guards: list[Guard]) -> bool:
    """They stand in opposite arms of one branch."""
    taken = {(guard.test.bare, guard.holds) for guard in store.site.guard.chain()}
    return any((guard.test.bare, not guard.holds) in taken for guard in load_guards)


def _exchange(threads: Threads, store: Access, load: Access, loop: Guard | None) -> Exchange | None:
    tests = [guard.test for access in (store, load) for guard in access.site.guard.chain() if guard.kind != "loop"]
    values = [store.address, load.address, *tests]
    if loop is None:
        moments = [(trip, trip) for trip in threads.each_trip(*values)]
    else:
        counters = (part for value in values for part in loop_variables(value) if part.loop is loop)
        moments = list(pairwise(next(filter(None, map(threads.trips, counters)), [])))
    found = None
    for writing, reading in moments[:4] + moments[4:][-8:]:
        written, read = address_form(store.address, writing), address_form(load.address, reading)
        if written.varies_unknowably or written.symbols != read.symbols or len(written.columns) != len(read.columns):
            return found or _volatile_neighbour(store, load, written, read)
        writers, readers = writing.present(store.site.guard), reading.present(load.site.guard)
        meeting = _meeting(written, writers.may, read, readers.may) if _knows_who(writing, store, load) else None
        if meeting and (found is None or _reach(meeting[2]) > _reach(found.needs_lanes)):
            found = Exchange(store, load, *meeting)
    return found or _volatile_neighbour(
        store, load, address_form(store.address, threads), address_form(load.address, threads)
    )


def _knows_who(threads: Threads, store: Access, load: Access) -> bool:
    """Which threads make the store, among those that get to the code that holds both."""
    own = (
        guard for guard in store.site.guard.chain() if guard.kind == "branch" and not load.site.guard.is_within(guard)
    )
    return all(threads.passing(guard.test, guard.holds).is_exact for guard in own)


def _volatile_neighbour(store: Access, load: Access, written: AddressForm, read: AddressForm) -> Exchange | None:
    """`s[i]`, then `s[i + d]` through `volatile`, where nothing is known of `i` but that it is the caller's index."""
    if (
        not load.address.type.volatile
        or len(written.columns) != len(read.columns)
        or not written.symbols <= read.symbols
    ):
        return None
    is_an_index = written.varies_unknowably or any(_is_an_integer(symbol, Parameter) for symbol, _ in written.symbols)
    further = [symbol for symbol, _ in read.symbols - written.symbols]
    distance = read.slot(0)[-1] - written.slot(0)[-1]
    is_a_step = (
        _is_an_integer(further[0], LoopVariable) and not distance
        if len(further) == 1
        else not further and 0 < distance <= 32
    )
    return Exchange(store, load, max(distance, 1), 0, 32) if is_an_index and is_a_step else None


def _is_an_integer(symbol: Symbol, kind: type[Value]) -> bool:
    return isinstance(value := symbol[1], kind) and value.type.kind == "int"


def _reach(lanes: int) -> int:
    return {32: 1, 0: 2, 64: 3}[lanes]


@per_file
def _meeting(written: AddressForm, writers: int, read: AddressForm, readers: int) -> tuple[int, int, int] | None:
    """A writer and a nearby reader of one slot, and how many lanes in step would order all such pairs."""
    owners: dict[tuple[int, ...], list[int]] = {}
    for thread in members(writers):
        owners.setdefault(written.slot(thread), []).append(thread)
    pairs = [
        (min(others, key=lambda writer: writer ^ reader), reader)
        for reader in members(readers)
        if (others := owners.get(read.slot(reader))) and reader not in others
    ]
    nearest, furthest = (pick(pairs, key=lambda pair: pair[0] ^ pair[1], default=(0, 64)) for pick in (min, max))
    if nearest[0] ^ nearest[1] >= 64:
        return None
    apart = furthest[0] ^ furthest[1]
    return (*nearest, 32) if apart < 32 else (*furthest, 64) if apart < 64 else (*nearest, 0)
