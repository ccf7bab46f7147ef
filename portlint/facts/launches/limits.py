"""How many threads a launch asks for: in a block, along an axis, and for each item of its work."""

from math import prod
from typing import NamedTuple

from portlint.evaluators.tracer.events import Launch, LaunchBounds
from portlint.evaluators.tracer.values import terms
from portlint.facts.block.instance import Instance
from portlint.facts.evidence.numbers import real_number
from portlint.facts.evidence.origins import origin, path_to, quoted, unwrapping
from portlint.facts.launches.counts import Sizes, factors, is_divided
from portlint.facts.launches.device import known
from portlint.program.flags import WAVE
from portlint.program.model import Value
from portlint.sources.span import Label, Span
from portlint.syntax import ir

_NARROW_WAVE, _WIDE_WAVE = 32, 64


class Block(NamedTuple):
    threads: int
    is_certain: bool  # else only some inputs give this many
    evidence: tuple[Label, ...]


class Bound(NamedTuple):
    threads: int
    evidence: tuple[Label, ...]


class Axis(NamedTuple):
    name: str
    threads: int
    evidence: tuple[Label, ...]


class PerItem(NamedTuple):
    unit: str  # what each item gets
    items: Label


def shape_of(launch: Launch) -> tuple[object, ...]:
    """Equal for the launches of a dispatch macro, whose sizes were worked out once."""
    return tuple(size.bare if size.const is None else size.const for size in (*launch.grid, *launch.block))


def may_exceed(launch: Launch, block_limit: int, axis_limit: int | None) -> bool:
    """Whatever tests lead to it. That is quick to tell, and clears most launches."""
    if _most_threads(launch, Sizes(None)) > block_limit:
        return True
    return axis_limit is not None and bool(axis_over(launch, axis_limit) or _per_item(launch, Sizes(None)))


def kernel_title(launch: Launch) -> str:
    kernel = launch.kernel
    return f"`{name}`" if (name := kernel.function.name if kernel.function else kernel.name) else "the kernel"


def place_of(launch: Launch) -> Span:
    """A wrapper in another file launches many kernels, so its call stands for it."""
    frames = launch.site.frame.chain()
    home = frames[-1].function.view.source if frames[-1].function else launch.site.node.view.source
    nodes = (launch.site.node, *(frame.call for frame in frames if frame.call))
    return next((node for node in nodes if node.view.source is home), launch.site.node).first_line


def block_over(launch: Launch, limit: int) -> Block | None:
    """None where it may fit, or where a test of it or of the device may prevent the launch."""
    unknown = [size for size in launch.block if size.const is None]
    if len(unknown) > 1 or _most_threads(launch, Sizes(None)) <= limit:
        return None
    sizes = Sizes(launch.site)
    threads = _most_threads(launch, sizes)
    if threads <= limit or sizes.is_chosen_by_device or sizes.is_checked(threads):
        return None
    parts = ((size, part) for size in launch.block for part in terms(size))
    widths = [(size, part) for size, part in parts if part.const == _WIDE_WAVE and not part.args]
    size, width = next((pair for pair in widths if pair[1].flags & WAVE), widths[0] if widths else (None, None))
    if size is None or width is None:
        return None if unknown else Block(threads, True, _named(*launch.block))
    evidence = origin(path_to(size, width), f"is {_WIDE_WAVE}").labels
    return Block(threads, not unknown, (*evidence, *_named(*launch.block)))


def _most_threads(launch: Launch, sizes: Sizes) -> int:
    return prod(max(sizes.most(size) or 0, 0) for size in launch.block)


def bound_of(kernel: Instance) -> Bound | None:
    """The first argument of its `__launch_bounds__`, as this launch instantiates it."""
    for bounds in kernel.trace.of(LaunchBounds) if not kernel.is_symbolic else ():
        if bounds.arguments and (threads := bounds.arguments[0].const or kernel.threads.number(bounds.arguments[0])):
            return Bound(
                threads, (Label(bounds.site.node.span, f"allows {threads} threads"), *_named(bounds.arguments[0]))
            )
    return None


def axis_over(launch: Launch, limit: int) -> Axis | None:
    for name, blocks, size in zip("xyz", launch.grid, launch.block, strict=False):
        threads = int(known(blocks) or real_number(blocks) or 0) * (known(size) or 0)
        if threads > limit and not Sizes(launch.site).is_chosen_by_device:
            return Axis(name, threads, _named(blocks, size))
    return None


def per_item(launch: Launch) -> PerItem | None:
    """A wave or more for each item of a count. Only x matters: NVIDIA keeps the other axes far below AMD's limit."""
    return _per_item(launch, Sizes(launch.site))


def _per_item(launch: Launch, sizes: Sizes) -> PerItem | None:
    share = sizes.share(launch.grid[0])
    if share is None:
        return None
    threads, divisors, is_open = share.scale, list(share.divisors), False
    for blocks, size in zip((None, *launch.grid[1:]), launch.block, strict=False):
        number, unknown = factors(size)
        if blocks is None or not is_divided(blocks):  # else the threads along this axis cover another count
            threads *= number
            for factor in unknown:
                is_open |= factor not in divisors
                divisors = [each for each in divisors if each is not factor]
    is_cut = len(divisors) < len(share.divisors) or any(each not in share.quotients for each in divisors)
    has_a_block = share.scale >= 1 and not is_cut
    if any(each not in share.quotients for each in divisors) or (
        threads < _NARROW_WAVE and not (is_open and has_a_block)
    ):
        return None
    return PerItem("block" if has_a_block else "wave", _count(share.items, launch.site.node))


def _count(count: Value, launch: ir.Node) -> Label:
    node = count.bare.node or launch
    return Label(node.span, f"nothing bounds {f'`{node.name}`' if isinstance(node, ir.Variable) else quoted(node)}")


def _named(*sizes: Value) -> tuple[Label, ...]:
    origins = (origin(unwrapping(size), f"is {size.const}") for size in sizes if size.const not in (None, 1))
    return tuple(label for each in origins if each.name for label in each.labels[:1])
