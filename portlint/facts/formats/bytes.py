"""Bytes that are written in one FP8 encoding and read in another."""

from collections.abc import Iterator
from typing import NamedTuple

from portlint.evaluators.tracer.events import Access, Result, Trace
from portlint.evaluators.tracer.values import Address, Load, MemberAddress, Offset, Parameter, walk
from portlint.facts.caches import per_file
from portlint.facts.evidence.numbers import real_number
from portlint.facts.formats.conversions import Conversion
from portlint.knowledge.fp8 import FORMATS, Format
from portlint.program.model import Cast, Value
from portlint.program.values import Binary, Opaque, Select, is_operation
from portlint.sources.span import Label, Span
from portlint.syntax import ir

_MOST_STEPS = 300


class Rival(NamedTuple):
    """The format that a conversion's bytes have elsewhere."""

    format: Format
    place: Span
    is_a_type: bool

    @property
    def label(self) -> Label:
        return Label(self.place, f"the bytes are {'held as' if self.is_a_type else 'written by'} `{self.format.name}`")


def rivals(conversion: Conversion, others: list[Conversion]) -> list[Rival]:
    """None where the code doubles or halves a number, which is all that lies between the families."""
    writers = [each for each in others if each.event.encodes and each.format.family != conversion.format.family]
    found = list(_destinations(conversion) if conversion.event.encodes else _sources(conversion, writers))
    differing = [rival for rival in found if rival.format.family != conversion.format.family]
    return differing if differing and not _compensates(conversion.trace) else []


def _trail(start: list[Value], arguments: dict[Value, Value]) -> Iterator[Value]:
    """Back along the values and addresses that carry the same bytes, and on into the launch."""
    pending = list(start)
    for _, value in zip(range(_MOST_STEPS), pending, strict=False):
        if value.type.kind == "float" and value.type.name not in FORMATS:
            continue  # a number, which has no encoding of FP8
        yield value
        if type(value) is Address and value.root and value.root.space == "local":
            pending.append(value.root.value)
        elif type(value) is Parameter:
            pending += [arguments[value]] if value in arguments else []
        elif isinstance(value, (Offset, Cast)) or is_operation(value, ">>", "<<"):
            pending.append(value.args[0])
        elif type(value) is not Select and (type(value) is not Binary or is_operation(value, "&", "|")):
            pending += value.args


def _typed(values: list[Value]) -> Iterator[Rival]:
    for value in values:
        held = value.type.element if value.type.kind in ("pointer", "array") else value.type
        if value.node and (known := FORMATS.get(held.name if held else "") or _asked_for(value)):
            yield Rival(known, value.node.span, True)


def _asked_for(value: Value) -> Format | None:
    """As in `tensor.data_ptr<T>()`."""
    callee = value.node.callee if type(value) is Opaque and isinstance(value.node, ir.Call) else None
    given = callee.arguments if isinstance(callee, ir.Member) and callee.name.endswith("ptr") else None
    return FORMATS.get(given[0].written.rpartition(":")[2]) if given else None


def _sources(reader: Conversion, writers: list[Conversion]) -> Iterator[Rival]:
    trail = list(_trail(reader.event.data, reader.arguments)) if reader.event.data else []
    buffers = _buffers([value.args[0] for value in trail if type(value) is Load], reader)
    for writer in writers:
        is_direct = writer.trace is reader.trace and writer.event.result in trail
        if is_direct or (_is_before(writer, reader) and not buffers.isdisjoint(_buffers(_stores(writer), writer))):
            yield Rival(writer.format, writer.site.node.span, False)
    yield from _typed(trail[::-1])


def _destinations(writer: Conversion) -> Iterator[Rival]:
    addresses = _stores(writer)
    return _typed(list(_trail(addresses, writer.arguments))[::-1] if addresses else [])


def _stores(writer: Conversion) -> list[Value]:
    """The addresses that its result goes to."""
    later = (access for access in writer.trace.of(Access) if access.site.order > writer.site.order)
    return [each.address for each in later if each.stored and writer.event.result in _carried(each.stored)]


@per_file
def _carried(stored: Value) -> set[Value]:
    return set(_trail([stored], {}))


def _buffers(addresses: list[Value], conversion: Conversion) -> set[object]:
    """As the host knows them, where a launch passes them."""
    passed = {parameter.root: value.bare for parameter, value in conversion.arguments.items()}
    plain = (address for address in addresses if address.root and type(address.bare) is not MemberAddress)
    return {passed.get(address.root, address.root) for address in plain}


def _is_before(writer: Conversion, reader: Conversion) -> bool:
    """On one path: a host that chooses between two pairs of kernels mixes nothing."""
    first, second = writer.site, reader.site
    if writer.trace is not reader.trace:
        if not (writer.launch and reader.launch):
            return False
        first, second = writer.launch.site, reader.launch.site
    branches = {guard for guard in first.guard.chain() if guard.kind == "branch"} if first is not writer.site else set()
    return first.order < second.order and branches <= set(second.guard.chain()) and not first.excludes(second)


def _compensates(trace: Trace) -> bool:
    results = (*(access.stored for access in trace.of(Access)), *(result.value for result in trace.of(Result)))
    parts = (part for value in results if value for part in walk(value, lambda part: type(part) is not Load))
    products = (part for part in parts if is_operation(part, "*", "/") and part.type.kind != "int")
    return any(real_number(side) in (2, 0.5) for product in products for side in product.args)
