"""Places where a fixed 32 or 64 meets something that follows the hardware's wave width."""

from collections.abc import Iterator
from typing import NamedTuple

from portlint.analysis.evidence import origin, path_to
from portlint.analysis.instance import Instance
from portlint.analysis.lanes.groups import (
    WIDTHS,
    FixedWidth,
    Grouping,
    Reach,
    Sink,
    distances,
    fixed_width,
    groupings,
    groupings_in,
    operations_behind,
    reaches,
    sinks,
)
from portlint.analysis.lanes.threads import step_of
from portlint.analysis.model.events import (
    Access,
    Comparison,
    LoopRun,
    MaskPick,
    SharedVariable,
    Shift,
    Site,
    Subscript,
    Sync,
    WaveOp,
)
from portlint.analysis.model.values import BLOCK, GROUP, MASK, THREAD, WAVE, Value, terms
from portlint.syntax import ir


class Clash(NamedTuple):
    kind: str
    site: Site
    fixed: FixedWidth
    hardware: ir.Node  # what follows the wave
    is_shown: bool = False


class Assumption(NamedTuple):
    """A fixed width that is used consistently."""

    site: Site
    fixed: FixedWidth
    uses: tuple[ir.Node, ...]


def clashes(instance: Instance) -> Iterator[Clash]:
    within_the_kernel = (_beyond_the_wave, _results, _strides, _bounds, _indices, _picks, _votes, _last_lanes)
    for check in (*within_the_kernel, _wave_counts, _launch):
        yield from check(instance)


def _other(wave: int) -> int:
    return sum(WIDTHS) - wave


def _following(found: list[Grouping], part: str = "") -> Grouping | None:
    return next((grouping for grouping in found if not grouping.fixed and part in ("", grouping.part)), None)


def _fixed(found: list[Grouping], part: str = "") -> FixedWidth | None:
    return next((grouping.fixed for grouping in found if grouping.fixed and part in ("", grouping.part)), None)


def _beyond_the_wave(instance: Instance) -> Iterator[Clash]:
    wave = instance.wave
    for shuffle in (op for op in instance.executed(WaveOp) if op.selector or op.width) if wave < max(WIDTHS) else ():
        node, width = shuffle.site.node, shuffle.width
        is_too_wide = width is not None and (instance.threads.number(width) or 0) > wave
        if is_too_wide or (shuffle.kind != "index" and max(distances(shuffle, instance), default=0) >= wave):
            values = [
                width if is_too_wide else shuffle.selector,
                *(loop.test for loop in shuffle.site.guard.loops[-1:]),
            ]
            if fixed := next(
                filter(None, (fixed_width(value, 2 * wave, node, (wave,)) for value in values if value)), None
            ):
                yield Clash("beyond", shuffle.site, fixed, node, True)


def _consumers(sink: Sink, instance: Instance) -> list[Grouping]:
    """The groups by which a result is picked up: the lane that stores it, and the slot that it goes to."""
    tests = (guard.test for guard in sink.site.guard.chain() if guard.test.flags & GROUP and guard.kind != "loop")
    leaders = [g for test in tests for g in groupings_in(test, instance.wave) if g.part == "lane"]
    slots = groupings_in(sink.address, instance.wave) if sink.address else []
    return leaders + [grouping for grouping in slots if grouping.part == "index"]


def _widest(sink: Sink, instance: Instance) -> Reach | None:
    known = {reach.operation: reach for reach in instance.facts(reaches)}
    counted = {part.args[0].bare for part in terms(sink.value) if part.op == "bits"}
    operations = [
        op for op in operations_behind(sink.value) if op.kind not in ("ballot", "vote") or op.result in counted
    ]
    # What came before the last barrier between two of them has been through shared memory since.
    latest = max((op.site.order for op in operations), default=0)
    barriers = (sync.site.order for sync in instance.trace.of(Sync) if sync.reach == "block")
    since = max((order for order in barriers if order < latest), default=0)
    behind = [known[op] for op in operations if op in known and op.site.order > since]
    return max(behind, key=lambda reach: reach.lanes, default=None)


def _results(instance: Instance) -> Iterator[Clash]:
    for sink in instance.facts(sinks):
        consumers = _consumers(sink, instance)
        if not consumers or not (reach := _widest(sink, instance)):
            continue
        fixed, following = _fixed(consumers), _following(consumers)
        if reach.lanes == instance.wave and not reach.fixed and fixed and not following:
            yield Clash("whole-wave result", sink.site._replace(node=fixed.use), fixed, reach.operation.site.node)
        elif reach.lanes < instance.wave and reach.fixed and following and not fixed:
            yield Clash("partial result", reach.operation.site, reach.fixed, following.node)


def _strides(instance: Instance) -> Iterator[Clash]:
    wave = instance.wave
    for loop in instance.trace.of(LoopRun):
        for counter in (variable for variable in loop.variables if variable.args[0].flags & GROUP):
            step, first = step_of(counter), instance.threads.of(counter.args[0])
            if (
                step is None
                or step.const not in WIDTHS
                or not step.node
                or not instance.threads.present(loop.guard).may
            ):
                continue
            starts = groupings_in(counter.args[0], wave)
            if first and first.column[1 % instance.threads.count] - first.column[0] != 1:
                continue
            lane, fixed_lane = _following(starts, "lane"), _fixed(starts, "lane")
            if (
                lane
                and not fixed_lane
                and step.const != wave
                and (fixed := fixed_width(step, step.const, loop.site.node))
            ):
                if step.const < wave or fixed.is_named_as_a_wave:
                    yield Clash("stride", loop.site, fixed, lane.node, True)
            elif fixed_lane and not lane and step.const == wave and step.flags & WAVE:
                yield Clash("stride", loop.site, fixed_lane, counter.args[-1].node or step.node, True)


def _bounds(instance: Instance) -> Iterator[Clash]:
    threads, other = instance.threads, _other(instance.wave)
    for subscript in instance.trace.of(Subscript):
        index, bound = threads.exact(subscript.index), threads.number(subscript.bound)
        following = _following(groupings_in(subscript.index, instance.wave))
        if not (index and bound and following) or (following.part == "index" and not instance.knows_block):
            continue
        here = threads.present(subscript.site.guard)
        if here.must and max(index.among(here.must)) >= bound:
            if fixed := fixed_width(subscript.bound, other, subscript.array.node):
                yield Clash("bound", subscript.site, fixed, following.node, True)


def _indices(instance: Instance) -> Iterator[Clash]:
    """`wave * 32 + lane`, where one of the three follows the hardware and another does not."""
    wave = instance.wave
    for access in instance.trace.of(Access):
        if access.address.flags & (GROUP | WAVE) != GROUP | WAVE or not instance.threads.present(access.site.guard).may:
            continue
        yield from list(_flat_index(access, wave)) or _mixed_pair(access, wave)


def _flat_index(access: Access, wave: int) -> Iterator[Clash]:
    for total in (part for part in terms(access.address) if part.op == "+" and part.flags & WAVE and part.node):
        for row, lane in (total.args, total.args[::-1]):
            found = groupings_in(lane, wave) if lane.bare.op in ("%", "&", "lane") and row.bare.op == "*" else []
            lanes = [grouping for grouping in found if grouping.part == "lane"]
            if lanes and (clash := _row_clash(row.bare, lanes[0], wave)):
                yield Clash("index", access.site._replace(node=total.node or access.site.node), *clash)


def _mixed_pair(access: Access, wave: int) -> Iterator[Clash]:
    """An address made of just one wave number and one lane, which are counted in different widths."""
    found = groupings_in(access.address, wave)
    kinds = {(grouping.part, grouping.fixed is None) for grouping in found}
    if kinds in ({("index", True), ("lane", False)}, {("index", False), ("lane", True)}):
        fixed, following = _fixed(found), _following(found)
        if fixed and following and not any(grouping.divides_a_group for grouping in found):
            yield Clash("index", access.site._replace(node=fixed.use), fixed, following.node)


def _picks(instance: Instance) -> Iterator[Clash]:
    """A ballot over the whole wave, in which a lane looks for its bit by its place in a narrower group."""
    for pick in instance.executed(MaskPick) if instance.wave == max(WIDTHS) else ():
        found, ballot = groupings_in(pick.by, instance.wave), pick.mask.bare.info
        if isinstance(ballot, WaveOp) and all(g.fixed and g.part == "lane" for g in found) and (fixed := _fixed(found)):
            picked = instance.threads.exact(pick.by)
            if picked and picked.repeats_every(fixed.size) and not _fills_one_half(ballot, instance):
                yield Clash("vote", pick.site, fixed, ballot.site.node, True)


def _row_clash(row: Value, lane: Grouping, wave: int) -> tuple[FixedWidth, ir.Node] | None:
    for index, length in (row.args, row.args[::-1]):
        found = groupings_in(index, wave)
        if length.const not in WIDTHS or not found or not row.node:
            continue
        if not lane.fixed and length.const < wave and (fixed := fixed_width(length, length.const, row.node)):
            return fixed, lane.node
        if (
            lane.fixed
            and length.const == lane.fixed.size
            and (following := _following(found, "index"))
            and not _fixed(found)
        ):
            return lane.fixed, following.node
        if not lane.fixed and length.flags & WAVE and (fixed := _fixed(found, "index")) and not _following(found):
            return fixed, lane.node
    return None


def _votes(instance: Instance) -> Iterator[Clash]:
    """A vote over the whole wave among lanes that work for different groups."""
    threads, found = instance.threads, instance.facts(groupings)
    if _following(found) or not _fixed(found):
        return
    shifted = (shift.value.args[0] for shift in instance.trace.of(Shift) if shift.value.op == ">>")
    halved = [operation for value in shifted if value.flags & MASK for operation in operations_behind(value)]
    for vote in (op for op in instance.executed(WaveOp) if op.kind in ("ballot", "vote") and op.arguments):
        if vote.width or vote in halved or _names_its_own_group(vote) or _fills_one_half(vote, instance):
            continue
        deciding = [vote.arguments[0], *(guard.test for guard in vote.site.guard.loops)]
        if (
            fixed := _fixed([g for value in deciding for g in groupings_in(value, instance.wave)])
        ) and threads.count > 32:
            yield Clash("vote", vote.site, fixed, vote.site.node)


def _names_its_own_group(vote: WaveOp) -> bool:
    if vote.dropped_mask:
        return vote.dropped_mask.const is None
    return vote.mask is not None and bool(vote.mask.flags & THREAD) and vote.mask.bare.op != "ballot"


def _fills_one_half(operation: WaveOp, instance: Instance) -> bool:
    present = instance.threads.present(operation.site.guard).may
    return instance.wave > 32 and not any(
        lanes >> 32 and lanes & 0xFFFFFFFF for _, lanes in instance.threads.waves(present)
    )


def _last_lanes(instance: Instance) -> Iterator[Clash]:
    """Lane 31 taken for the last of a scan that spans the wave."""
    other = _other(instance.wave)
    scan = next((r.operation for r in instance.facts(reaches) if r.operation.kind == "up" and not r.fixed), None)
    if scan is None:
        return
    for shuffle in instance.executed(WaveOp):
        last = shuffle.selector
        if (
            shuffle.kind == "index"
            and last
            and last.const == other - 1
            and scan in operations_behind(shuffle.arguments[0])
        ):
            if other < instance.wave and (fixed := fixed_width(last, other, shuffle.site.node, (other - 1,))):
                yield Clash("last lane", shuffle.site, fixed, scan.site.node, True)
    for test in (event for event in instance.executed(Comparison) if event.value.op == "=="):
        for lane, last in (test.value.args, test.value.args[::-1]):
            if last.const == other - 1 and _following(groupings_in(lane, instance.wave), "lane"):
                if fixed := fixed_width(last, other, test.site.node, (other - 1,)):
                    yield Clash("last lane", test.site, fixed, scan.site.node, True)


def _count_of_groups(value: Value, instance: Instance) -> FixedWidth | None:
    """The fixed width in `threads / 32` or `threads >> 5`."""
    other = _other(instance.wave)
    for part in terms(value):
        divisor = {"/": other, ">>": other.bit_length() - 1}.get(part.op)
        if divisor and part.args[1].const == divisor and not part.flags & THREAD and part.node:
            fixed = fixed_width(part.args[1], other, part.node, (divisor,))
            if fixed and ((fixed.origin.name and fixed.is_named_as_a_wave) or _counts_threads(part.args[0], instance)):
                return fixed
    return None


def _counts_threads(value: Value, instance: Instance) -> bool:
    parts = list(terms(value))
    names = " ".join(name for part in parts if not part.args for name in origin(path_to(value, part), "").names).lower()
    is_the_block = instance.knows_block and value.const == instance.threads.count
    return is_the_block or any(part.op == "block_size" for part in parts) or "thread" in names or "block" in names


def _wave_counts(instance: Instance) -> Iterator[Clash]:
    """One slot is written per wave, and one is read per fixed group."""
    wave, shared = (
        instance.wave,
        [a for a in instance.trace.of(Access) if a.address.root and a.address.root.space == "shared"],
    )
    stores = (access for access in shared if access.stored and access.address.flags & WAVE)
    slots = {a.address.root: index for a in stores if (index := _following(groupings_in(a.address, wave), "index"))}
    cleared = {a.address.root for a in shared if slots and a.stored and not a.address.flags & WAVE}
    for load in (a for a in shared if not a.stored and a.address.root in slots and a.address.root not in cleared):
        tests = [guard.test for guard in load.site.guard.chain()]
        fixed = next(filter(None, (_count_of_groups(test, instance) for test in tests)), None)
        counts_waves = any(
            part.op == "/" and part.args[1].const == wave and part.flags & (WAVE | THREAD) == WAVE
            for test in tests
            for part in terms(test)
        )
        if fixed and not counts_waves and instance.threads.present(load.site.guard).may:
            yield Clash("count", load.site._replace(node=fixed.use), fixed, slots[load.address.root].node)


def _launch(instance: Instance) -> Iterator[Clash]:
    launch, wave, other = instance.launch, instance.wave, _other(instance.wave)
    if launch is None or any(size.flags & WAVE and size.const is None for size in launch.grid + launch.block):
        return
    node, index = launch.site.node, _following(instance.facts(groupings), "index")
    exchanges = (r.operation for r in instance.facts(reaches) if not r.fixed and r.lanes == wave)
    whole = next((op.site.node for op in exchanges if op.kind not in ("ballot", "vote")), None) or _row_stride(instance)
    if whole and instance.sizes[0] == other < wave and (fixed := fixed_width(launch.block[0], other, node)):
        yield Clash("block", launch.site, fixed, whole)
    elif index and not _fixed(instance.facts(groupings)) and (fixed := _planned_width(instance, node)):
        yield Clash("grid", launch.site, fixed, index.node)


def _row_stride(instance: Instance) -> ir.Node | None:
    """A loop that starts at `threadIdx.x` and steps by the wave's width."""
    for loop in instance.trace.of(LoopRun):
        for counter in (variable for variable in loop.variables if variable.args[0].bare.op == "thread"):
            if counter.args[0].bare.info == 0 and (step := step_of(counter)) and step.bare.op == "wave":
                return loop.site.node
    return None


def _planned_width(instance: Instance, node: ir.Node) -> FixedWidth | None:
    """The fixed width by which a launch counts the waves that its kernel will have."""
    assert instance.launch
    other, grid = _other(instance.wave), instance.launch.grid[0]
    if any(
        loop.test.flags & BLOCK and any(p.op == "grid_size" for p in terms(loop.test))
        for loop in (run.guard for run in instance.trace.of(LoopRun))
    ):
        return None  # a grid-stride loop copes with any grid
    for part in terms(grid):
        if (
            part.op == "*"
            and part.const is None
            and (factor := next((side for side in part.args if side.const == other), None))
        ):
            return fixed_width(factor, other, node)
        if part.op == "/" and part.args[1].const != other and (fixed := _count_of_groups(part.args[1], instance)):
            return fixed._replace(use=node)
    block = instance.launch.block[0].bare
    per_block = {part.args[1].const for part in terms(grid) if part.op == "/"}
    if (
        block.op == "*"
        and any(side.const in per_block for side in block.args)
        and other in [side.const for side in block.args]
    ):
        return fixed_width(block, other, node) if block.const not in per_block else None
    return None


def assumptions(instance: Instance) -> Iterator[Assumption]:
    """Shuffles without a width that agree with the fixed groups round them."""
    if instance.facts(clashes):
        return
    open_ended = [r for r in instance.facts(reaches) if r.fixed and r.lanes != instance.wave and not r.operation.width]
    known = instance.facts(reaches)
    if not open_ended or any(r.lanes == instance.wave for r in known):
        return
    reach, size = open_ended[0], open_ended[0].lanes
    splits = [grouping.fixed for grouping in instance.facts(groupings) if grouping.fixed]
    arrays = [
        array.cell.node
        for array in instance.trace.of(SharedVariable)
        if array.cell.type.length and splits and fixed_width(array.cell.type.length, size, array.cell.node)
    ]
    fixed = next((split for split in splits if split.origin.name), None) or reach.fixed
    if fixed:
        yield Assumption(reach.operation.site, fixed, (*arrays, *(split.use for split in splits[:4])))
