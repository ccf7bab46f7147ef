"""Data that one block hands to another through a flag, a counter or a link, with nothing to order the two."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from portlint.evaluators.tracer.control import Guard
from portlint.evaluators.tracer.events import Access, External, LoopRun, Read, Site, Sync, Trace
from portlint.evaluators.tracer.values import (
    Atomic,
    BlockVote,
    GridSize,
    Load,
    LoopVariable,
    ThreadIndex,
    terms,
    walk,
)
from portlint.facts.block.instance import Instance
from portlint.facts.sync.ordering import fences, is_released
from portlint.facts.sync.places import Place, block_axes, is_about, is_global, is_per_thread, place_of, spelling_of
from portlint.facts.sync.signals import (
    came_second,
    fills_a_mask,
    is_a_retry,
    is_negative,
    stays_in_a_block,
    updates,
    without_negations,
)
from portlint.knowledge.ordering import HINTED_LOADS, HINTED_STORES
from portlint.program.flags import LOOP
from portlint.program.model import Value
from portlint.program.values import is_operation
from portlint.syntax import ir

_COUNTS = ("add", "subtract", "increment", "decrement")
_LINKS = ("exchange", "compare_and_swap", "store", "")
_MOST_PAIRS = 20_000


class Publication(NamedTuple):
    flag: str
    data: str
    publisher: Site
    write: Site
    observer: Site  # of the flag
    reader: Site  # of the data

    @property
    def site(self) -> Site:
        return self.publisher

    @property
    def gist(self) -> object:
        return self.write.node.span


class _Use(NamedTuple):
    site: Site
    address: Value
    place: Place
    value: Value  # what is stored, or what is found


def unfenced_publications(instance: Instance) -> Iterator[Publication]:
    trace, launch = instance.trace, instance.launch
    if launch and all(size.const == 1 for size in launch.grid):
        return
    if any((each.atomic or _is_volatile(each)) and is_global(each.address) for each in trace.of(Access)):
        kernel = _Kernel(trace)
        for publisher in (each for each in trace.of(Access) if each.stored and is_global(each.address)):
            # Who gets there is the dearest question, so it comes last.
            if (found := kernel.published_by(publisher)) and instance.threads.present(publisher.site.guard).may:
                yield found


def _is_volatile(access: Access) -> bool:
    return access.address.type.volatile


class _Kernel:
    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._accesses = trace.of(Access)
        self._sources: dict[Value, set[Value]] = {}
        self._readers: dict[Site, list[_Use]] = {}
        self._pairs = 0

    @cached_property
    def _writes(self) -> list[_Use]:
        found = [(each.site, each.address, each.stored) for each in self._accesses if each.stored and not each.atomic]
        found += self._hinted(HINTED_STORES)
        live = (each for each in found if is_global(each[1]) and each[0].guard.runs)
        sure = (each for each in live if self._is_between_blocks(each[1]))
        return [_Use(site, address, place_of(address), value) for site, address, value in sure]

    def _hinted(self, names: frozenset[str]) -> list[tuple[Site, Value, Value]]:
        calls = (each for each in self._trace.of(External) if each.name in names and each.arguments)
        return [(each.site, each.arguments[0], each.arguments[-1]) for each in calls]

    def _is_between_blocks(self, address: Value) -> bool:
        """A helper whose caller is not known may be handed shared memory."""
        node = address.root.node if address.root else None
        is_declared_global = isinstance(node, ir.Variable) and "device" in node.specifiers
        return self._trace.is_kernel or is_declared_global or bool(block_axes(address))

    @cached_property
    def _reads(self) -> list[_Use]:
        """Atomic and volatile ones too."""
        found = [(e.site, e.address, e.result) for e in self._accesses if e.result and e.operation != "store"]
        found += [(each.site, each.value.args[0], each.value) for each in self._trace.of(Read)]
        found += self._hinted(HINTED_LOADS)
        live = (each for each in found if is_global(each[1]) and each[0].guard.runs)
        return [_Use(site, address, place_of(address), value) for site, address, value in live]

    @cached_property
    def _polled(self) -> list[Place]:
        polls = (each for each in self._accesses if each.result and (each.atomic or _is_volatile(each)))
        live = (each for each in polls if each.operation != "store" and each.site.guard.runs)
        return list(dict.fromkeys(place_of(each.address) for each in live if is_global(each.address)))

    @cached_property
    def _fences(self) -> list[Site]:
        return list(fences(self._trace))

    def published_by(self, publisher: Access) -> Publication | None:
        flag = place_of(publisher.address)
        if not publisher.atomic and not any(map(flag.may_be, self._polled)):
            return None
        if publisher.stored and publisher.stored.const == 0 and publisher.operation in ("add", "or", "subtract"):
            return None  # a way to load
        if is_released(publisher) or (not publisher.atomic and self._is_published_later(publisher, flag)):
            return None
        reads = self._reads if self._writes else []
        observers = [
            read for read in reads if read.place.may_be(flag) and self._in_one_phase(read.site, publisher.site)
        ]
        for write in reversed(self._writes) if observers else ():
            if write.place.may_be(flag) and not _lies_beside(write, publisher):
                continue
            readers = self._readers_of(write)
            for reader in readers if readers and self._is_exposed(write, publisher) else ():
                for observer in observers:
                    self._pairs += 1
                    if self._pairs > _MOST_PAIRS:
                        return None
                    if self._acts_on(observer, reader, publisher, write):
                        sites = publisher.site, write.site, observer.site, reader.site
                        return Publication(flag.name, write.place.name, *sites)
        return None

    def _readers_of(self, write: _Use) -> list[_Use]:
        if write.site not in self._readers:
            reads = (read for read in self._reads if read.place.may_be(write.place, by_class=True))
            self._readers[write.site] = [read for read in reads if not self._is_own(read, write)]
        return self._readers[write.site]

    def _is_own(self, reader: _Use, write: _Use) -> bool:
        """A thread or a block reads back the slot that is its alone."""
        axes = block_axes(write.address)
        if not axes or spelling_of(reader.address) != spelling_of(write.address):
            return False
        return reader.site.order > write.site.order or (is_per_thread(write.address) and axes >= self._grid_axes)

    @cached_property
    def _grid_axes(self) -> set[int]:
        """Those along which blocks are seen to differ."""
        flags = (each.stored for each in self._accesses if each.stored and (each.atomic or _is_volatile(each)))
        return {0}.union(*map(block_axes, (*flags, *(use.address for use in (*self._reads, *self._writes)))))

    def _in_one_phase(self, one: Site, other: Site) -> bool:
        """No barrier for the whole grid lies between them."""
        first, last = sorted((one.order, other.order))
        return not any(each.reach == "grid" and first < each.site.order < last for each in self._trace.of(Sync))

    def _is_published_later(self, store: Access, flag: Place) -> bool:
        """The store only clears a counter, which the same threads then change with an atomic."""
        later = (each for each in self._accesses if each.atomic and each.site.order > store.site.order)
        is_zero = store.stored is not None and store.stored.const == 0
        return is_zero and any(
            each.stored and each.site.guard.is_within(store.site.guard) and place_of(each.address).may_be(flag)
            for each in later
        )

    def _is_exposed(self, write: _Use, publisher: Access) -> bool:
        """Some path leads from the write to the publisher, and past no fence."""
        first, last = write.site, publisher.site
        if first.order < last.order:
            between = (each for each in self._fences if first.order < each.order < last.order)
            return not first.excludes(last) and all(each.excludes(first) or each.excludes(last) for each in between)
        # A thread that climbs a tree writes one node, and counts its arrival at the next on the following trip.
        loop = next((each for each in last.guard.loops[::-1] if first.guard.is_within(each)), None)
        if loop is None or publisher.result is None:
            return False
        if publisher.operation not in _COUNTS and not any(came_second(publisher, step) for step in first.guard.chain()):
            return False
        if not any(publisher.result in self._depends_on(step.test) for step in first.guard.chain()):
            return False
        outside = (each for each in self._fences if each.order > first.order or each.order < last.order)
        return all(each.excludes(first) or each.excludes(last) for each in outside if each.guard.is_within(loop))

    def _acts_on(self, observer: _Use, reader: _Use, publisher: Access, write: _Use) -> bool:
        is_next_trip = observer.site.order >= reader.site.order
        round_both = (loop for loop in observer.site.guard.loops if reader.site.guard.is_within(loop))
        if is_next_trip and not any(map(write.site.guard.is_within, round_both)):
            return False
        if not is_next_trip and self._follows_a_link(observer, reader, publisher, write):
            return True
        if not _is_a_poll(observer) or not reader.place.may_be(write.place) or stays_in_a_block(publisher):
            return False
        is_passive = not _takes_a_ticket(observer, self._accesses) and not updates(publisher)
        if is_passive and self._waits_for(observer, reader):
            return True
        if is_next_trip:
            return observer.value is publisher.result and self._goes_round_again(observer, reader, publisher)
        if observer.value is not publisher.result and not is_about(publisher.address, write.address):
            return False
        return self._passes_a_signal(observer, publisher, reader.site.guard.chain())

    def _goes_round_again(self, observer: _Use, reader: _Use, publisher: Access) -> bool:
        """The last thread to arrive at a node works on it in the next trip."""
        loop = observer.site.guard.loops[-1]
        climbs = publisher.address.flags & LOOP and reader.site.guard.is_within(loop)
        return bool(climbs) and self._passes_a_signal(observer, publisher, [loop, *(loop.exits or ())])

    def _passes_a_signal(self, observer: _Use, publisher: Access, steps: list[Guard]) -> bool:
        tests = (step for step in steps if observer.value in self._depends_on(step.test))
        is_its_own = observer.value is publisher.result
        return any(
            (is_its_own and came_second(publisher, step))
            or self._is_a_signal(observer, publisher, step.test, step.holds)
            for step in tests
        )

    def _follows_a_link(self, observer: _Use, reader: _Use, publisher: Access, write: _Use) -> bool:
        """What is published says where the data lies."""
        link = publisher.stored
        if link is None or link.const is not None or publisher.operation not in _LINKS:
            return False
        is_its_index = spelling_of(link) in {spelling_of(part) for part in terms(write.address)}
        return is_its_index and observer.value in self._depends_on(reader.address)

    def _waits_for(self, observer: _Use, reader: _Use) -> bool:
        """In a loop that only the flag ends. It lies before the reader, or in the last trip of a loop round both."""
        for loop in self._trace.of(LoopRun):
            if loop.site.order < observer.site.order <= loop.end and not loop.site.excludes(reader.site):
                is_earlier = reader.site.order < loop.site.order
                repeats = is_earlier and any(map(reader.site.guard.is_within, loop.site.guard.loops))
                if reader.site.order <= loop.end and not repeats:
                    continue
                tests = [guard.test for guard in (loop.guard, *(loop.guard.exits or ()))]
                if not is_a_retry(observer.value, loop.guard) and any(
                    observer.value in self._depends_on(test) for test in tests
                ):
                    return observer.site.guard.loops[-1:] == [loop.guard]
        return False

    def _is_a_signal(self, observer: _Use, publisher: Access, test: Value, holds: bool) -> bool:
        """The test says that others are done, not that this thread has won a slot or come first."""
        if observer.value is not publisher.result:
            return not _takes_a_ticket(observer, self._accesses) and not _is_a_rival(
                observer, publisher, self._accesses
            )
        if publisher.operation == "or":
            return fills_a_mask(publisher, *without_negations(test, holds))
        if publisher.operation not in _COUNTS or self._is_an_index(observer.value):
            return False
        counts_up = publisher.operation in ("add", "increment") and not is_negative(publisher.stored)
        test, holds = without_negations(test, holds)
        if test is observer.value:
            return holds == counts_up
        for comparison in (
            part for part in self._depends_on(test) if is_operation(part, "==", "!=", "<", "<=", ">", ">=")
        ):
            for count, total in (comparison.args, comparison.args[::-1]):
                if observer.value in self._depends_on(count):
                    is_equality = is_operation(comparison, "==", "!=")
                    if counts_up and total.const == 0 and count.bare is observer.value:
                        return comparison is test and is_operation(comparison, "==", "<=") != holds
                    is_less = is_operation(comparison, "<", "<=") == (count is comparison.args[0])
                    has_reached = comparison is test and counts_up and is_less != holds
                    has_reached |= not counts_up and total.const in (0, 1, 2) and publisher.address.flags & LOOP != 0
                    return is_equality or has_reached or any(type(part) is GridSize for part in terms(total))
        return False

    def _is_an_index(self, count: Value) -> bool:
        """So it hands out slots or work."""
        return any(count in self._depends_on(use.address) for use in (*self._writes, *self._reads))

    def _depends_on(self, value: Value) -> set[Value]:
        """Also through shared memory, in which one thread tells its block what it found."""
        if value not in self._sources:
            self._sources[value] = found = set(walk(value, lambda part: type(part) is not Atomic))
            for asked in [part.asked for part in found if type(part) is BlockVote and part.asked]:
                found.update(walk(asked, lambda part: type(part) is not Atomic))
            loads = (part.args[0].root for part in found if type(part) is Load)
            shared = {root for root in loads if root and root.space == "shared"}
            for store in (each for each in self._accesses if each.address.root in shared):
                if store.stored and not store.atomic:
                    tests = (step.test for step in store.site.guard.chain() if store.stored.const is not None)
                    for told in (store.stored, *tests):
                        found.update(walk(told, lambda part: type(part) is not Atomic))
        return self._sources[value]


def _is_a_poll(read: _Use) -> bool:
    return type(read.value) is Atomic or read.address.type.volatile


def _takes_a_ticket(observer: _Use, accesses: list[Access]) -> bool:
    access = next((each for each in accesses if each.result is observer.value), None)
    return access is not None and access.operation in _COUNTS and not (access.stored and access.stored.const == 0)


def _is_a_rival(observer: _Use, publisher: Access, accesses: list[Access]) -> bool:
    """Both compete for the word, as in a search that keeps the best value so far."""
    access = next((each for each in accesses if each.result is observer.value), None)
    operations = (publisher.operation, access.operation if access else "")
    claims = publisher.operation in _COUNTS and operations[1] in ("exchange", "or")
    return (
        claims or "min" in operations or "max" in operations or operations == ("compare_and_swap", "compare_and_swap")
    )


def _lies_beside(write: _Use, counter: Access) -> bool:
    """One workspace holds a counter, and a result for each block."""
    if counter.operation not in _COUNTS or write.value.const is not None:
        return False
    is_fixed = not any(isinstance(part, (Load, LoopVariable, ThreadIndex)) for part in terms(counter.address))
    return is_fixed and bool(block_axes(write.address)) and spelling_of(write.address) != spelling_of(counter.address)
