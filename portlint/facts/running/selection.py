"""Which functions and declarations of a view a trace starts from."""

import re
from collections.abc import Iterator

from portlint.evaluators.tracer.events import External, Fp8Conversion, Launch, NeedsConstant, OptIn, Trace, WidthRead
from portlint.evaluators.tracer.tracer import Root
from portlint.knowledge.intrinsics import named
from portlint.preprocess.outline import Declaration
from portlint.preprocess.view import View
from portlint.program.program import Program
from portlint.program.triggers import HOST, TOGETHER, UNPORTABLE
from portlint.syntax import ir

JUDGED_ON_DEVICE = TOGETHER | UNPORTABLE
_JUDGED_ON_HOST = HOST | UNPORTABLE

_DEVICE_MARK = re.compile(r"__(?:device|global)__|DEVICE")
_DEVICE_ONLY_WORDS = named("barrier", "shuffle", "ballot", "vote") | {"threadIdx", "__shared__"}


def members(nodes: list[ir.Node], owners: tuple[ir.Record, ...] = ()) -> Iterator[Root]:
    """Last first, since callers stand below their callees."""
    for node in reversed(nodes):
        if isinstance(node, ir.Record):
            yield from members(node.members, (*owners, node))
        elif not isinstance(node, ir.Function) or node.lower_body:
            yield Root(node, owners)


def device_roots(program: Program, view: View) -> Iterator[Root]:
    if _is_extern(view):
        return
    is_function = "(" in view.declaration.head and view.text.rstrip().endswith("}")
    if is_function and not _DEVICE_MARK.search(view.text) and _DEVICE_ONLY_WORDS.isdisjoint(view.words):
        return
    parsed, reach = program.parsed(view), program.on_device
    for root in members(parsed.nodes):
        if not isinstance(node := root.node, ir.Function):
            if not root.owners or reach.of_member(node):
                yield root
        elif _runs_on_device(node):
            if reach.of_function(node) & JUDGED_ON_DEVICE:
                yield root
        elif _DEVICE_MARK.search(view.text, *node.extent) and node.body:
            lambdas = (closure for closure in parsed.device_lambdas if node.extent[0] < closure.start < node.extent[1])
            yield from (Root(closure, root.owners) for closure in lambdas)


def host_roots(program: Program, view: View) -> Iterator[Root]:
    if _is_extern(view):
        return
    for root in members(program.parsed(view).nodes):
        if isinstance(node := root.node, ir.Function):
            matters = not root.owners or program.on_host.of_function(node) & _JUDGED_ON_HOST
            if matters and not _runs_on_device(node):
                yield root
        elif isinstance(node, ir.Instantiation):
            declarations = program.unit.declarations(node.name.name)
            is_own = any(declaration.source is program.source and declaration.has_body for declaration in declarations)
            if is_own or "__global__" in view.words:
                yield root


def matters_on_host(program: Program, declaration: Declaration) -> bool:
    head = declaration.head
    if ("__global__" in head or "__device__" in head) and "__host__" not in head and not declaration.is_instantiation:
        return False
    if program.on_host.of(declaration) & _JUDGED_ON_HOST or program.on_host.launches_with_a_policy(declaration):
        return True
    # It may hand a kernel to a wrapper that launches it.
    words = declaration.words if declaration.has_body else frozenset[str]()
    macros = (each.macro for name in program.unit.macro_names & words for each in program.unit.definitions(name))
    names = program.unit.declared_among(words.union(*[macro.words for macro in macros if macro]))
    return any("__global__" in each.head for name in names for each in program.unit.declarations(name))


def only_launches(program: Program, host: Trace) -> bool:
    """Kernels that concern no rule, with no shared memory. Only AMD has limits that such a launch could pass."""
    launches = host.of(Launch)
    kernels = (each.kernel.function.view.declaration.whole for each in launches if each.kernel.function)
    return (
        bool(launches)
        and host.events.keys().isdisjoint((OptIn, External, WidthRead, Fp8Conversion, NeedsConstant))
        and all(each.shared_bytes is None or each.shared_bytes.const == 0 for each in launches)
        and not any(program.on_device.of(kernel) & JUDGED_ON_DEVICE for kernel in kernels)
    )


def _is_extern(view: View) -> bool:
    return view.text.split(None, 2)[:2] == ["extern", "template"]


def _runs_on_device(function: ir.Function) -> bool:
    if function.specifiers & {"device", "global"}:
        return True
    if _DEVICE_ONLY_WORDS.isdisjoint(function.view.words):
        return False
    # Its marker may be a macro from a header that is not in the tree.
    text = function.text
    return "<<<" not in text and not _DEVICE_MARK.search(text) and any(word in text for word in _DEVICE_ONLY_WORDS)
