"""The edits that mend a fault, worked out only where every use of the changed value is understood."""

from __future__ import annotations

from functools import lru_cache

from portlint.analysis.model.events import Site, WaveOp
from portlint.analysis.model.types import builtin_type
from portlint.knowledge.intrinsics import named
from portlint.sources.span import Edit, Span
from portlint.syntax import ir

Edits = tuple[Edit, ...]  # empty where no rewrite is known

FULL_MASK = "~decltype(__activemask()){}"  # all ones, in each platform's own mask type
_WIDE = "unsigned long long"
_BITWISE = frozenset({"&", "|", "^", "-"})
_TAKES_A_MASK = frozenset(name for name in named("shuffle", "ballot", "vote", "wave_sync") if "sync" in name)
_TAKES_64_BITS = frozenset(name for name in named("bit_count") if name.endswith("ll"))


class _Unclear(Exception):
    """A use of the value would not be right with 64 bits, or lies in a macro."""


def _replace(node: ir.Node, text: str) -> Edit:
    if not node.is_verbatim:
        raise _Unclear
    return Edit(node.span, text)


def _insert_before_bracket(call: ir.Node, text: str) -> Edit:
    path, _, _, line, column = _replace(call, "").span
    return Edit(Span(path, line, column - 1, line, column - 1), text)


def replaced(node: ir.Node, text: str) -> Edits:
    return (Edit(node.span, text),) if node.is_verbatim else ()


def without_mask(call: WaveOp) -> Edits:
    return (Edit(call.mask_node.span, ""),) if call.mask_node and call.site.node.is_verbatim else ()


def with_width(shuffle: WaveOp, width: int) -> Edits:
    call = shuffle.site.node
    return (_insert_before_bracket(call, f", {width}"),) if call.is_verbatim and not shuffle.width else ()


def wide_count(site: Site) -> Edits:
    """`__popc(b)`, `__ffs(b)` or `31 - __clz(b)` of a 64-bit value."""
    try:
        return tuple(_Widening(site).count(site.node))
    except _Unclear:
        return ()


def widened(site: Site) -> Edits:
    """A local mask variable, or a shift by a lane, together with all that its value flows into."""
    try:
        widening = _Widening(site)
        if isinstance(site.node, ir.Binary):
            widening.operand(site.node)
            widening.follow(site.node)
        else:
            widening.variable(site.node.name if isinstance(site.node, ir.Variable | ir.Name) else "")
    except _Unclear:
        return ()
    return tuple(sorted(set(widening.edits)))


@lru_cache(maxsize=8)
def _indexed(body: ir.Node) -> tuple[dict[ir.Node, ir.Node], dict[str, list[ir.Node]]]:
    """Each node's parent, and the declarations and uses of each name."""
    parents: dict[ir.Node, ir.Node] = {}
    by_name: dict[str, list[ir.Node]] = {}
    pending = [body]
    for node in pending:
        for child in node.children():
            if isinstance(child, ir.Variable | ir.Name) and child not in parents:
                by_name.setdefault(child.name, []).append(child)
            parents[child] = node
            pending.append(child)
    return parents, by_name


class _Widening:
    def __init__(self, site: Site) -> None:
        function = site.frame.function
        if function is None or function.body is None or function.left_out or len(function.view.declaration.arms) > 1:
            raise _Unclear  # another target may see uses that this one does not
        self.edits: list[Edit] = []
        self._wide: set[str] = set()
        self._parents, self._named = _indexed(function.body)

    def count(self, call: ir.Node) -> list[Edit]:
        if not (isinstance(call, ir.Call) and isinstance(call.callee, ir.Name) and len(call.arguments) == 1):
            raise _Unclear
        name, outer = call.callee.name, self._parents.get(call)
        if name == "__popc":
            return [_replace(call.callee, "__popcll")]
        if name == "__ffs":  # HIP finds `__ffsll` of a `uint64_t` ambiguous
            opening = call.part(call.callee.start, call.view.text.index("(", call.callee.end) + 1)
            return [_replace(opening, f"__ffsll(static_cast<{_WIDE}>("), _insert_before_bracket(call, ")")]
        if name == "__clz" and isinstance(outer, ir.Binary) and outer.operator == "-" and _number(outer.left) == 31:
            return [_replace(outer.left, "63"), _replace(call.callee, "__clzll")]
        raise _Unclear

    def variable(self, name: str) -> None:
        if name in self._wide:
            return
        self._wide.add(name)
        declarations = [node for node in self._named.get(name, ()) if isinstance(node, ir.Variable)]
        if len(declarations) != 1 or not isinstance(base := (declaration := declarations[0]).type.base, ir.Name):
            raise _Unclear
        kind, group = builtin_type(base.name), self._parents[declaration]
        has_neighbours = isinstance(group, ir.Block) and not group.scoped
        if has_neighbours or declaration.type.pointers or declaration.type.bounds or declaration.specifiers:
            raise _Unclear
        if base.name != "auto" and (kind is None or kind.bits < 64):
            qualifiers = [word for word in base.written.split() if word in ("const", "volatile")]  # `unsigned const`
            self.edits.append(_replace(base, " ".join([_WIDE, *qualifiers])))
        if declaration.initial:
            self.operand(declaration.initial)
        for use in [node for node in self._named[name] if isinstance(node, ir.Name)]:
            self.follow(use)

    def operand(self, node: ir.Node) -> None:
        """Make sure that something combined with a mask has all its bits."""
        if isinstance(node, ir.Binary) and node.operator == "<<" and _number(node.left) == 1:
            self.edits.append(_replace(node.left, "1ull"))
        elif isinstance(node, ir.Binary) and node.operator in _BITWISE:
            self.operand(node.left)
            self.operand(node.right)
        elif isinstance(node, ir.Unary) and node.operator == "~":
            self.operand(node.operand)
        elif isinstance(node, ir.Name):
            self.variable(node.name)
        elif not (_number(node) in (0, 1) or _callee(node) in named("ballot")):
            raise _Unclear

    def follow(self, node: ir.Node) -> None:
        """Make sure that where a mask goes, all its bits arrive."""
        outer = self._parents[node]
        if isinstance(outer, ir.Binary) and outer.operator in _BITWISE:
            self.operand(outer.right if node is outer.left else outer.left)
            self.follow(outer)
        elif isinstance(outer, ir.Unary) and outer.operator == "~":
            self.follow(outer)
        elif isinstance(outer, ir.Variable):
            self.variable(outer.name)
        elif isinstance(outer, ir.Assign) and outer.operator in ("", *_BITWISE):
            self.operand(outer.value if node is outer.target else outer.target)
        elif _callee(outer) in ("__popc", "__ffs", "__clz"):
            self.edits += self.count(outer)
        elif not _takes_any_width(outer, node):
            raise _Unclear


def _takes_any_width(outer: ir.Node, node: ir.Node) -> bool:
    if isinstance(outer, ir.Call):
        return _callee(outer) in _TAKES_64_BITS or (_callee(outer) in _TAKES_A_MASK and outer.arguments[0] is node)
    if isinstance(outer, ir.Binary):
        return outer.operator in ("&&", "||") or (outer.operator in ("==", "!=") and _number(outer.right) == 0)
    is_a_test = isinstance(outer, ir.If | ir.Loop | ir.Conditional) and outer.test is node
    return is_a_test or (isinstance(outer, ir.Unary) and outer.operator == "!")


def _number(node: ir.Node) -> int | None:
    return node.value if isinstance(node, ir.Number) else None


def _callee(node: ir.Node) -> str:
    return node.callee.name if isinstance(node, ir.Call) and isinstance(node.callee, ir.Name) else ""
