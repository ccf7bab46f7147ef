"""A tracer that takes from libclang what it cannot work out itself."""

from portlint.analysis.model.scopes import Meaning
from portlint.analysis.model.types import Type
from portlint.analysis.model.values import TEMPLATE, Value
from portlint.analysis.program import Viewpoint
from portlint.analysis.tracing.tracer import Tracer
from portlint.clang.model import Exact, Instantiation
from portlint.syntax import ir


class ExactTracer(Tracer):
    def __init__(self, viewpoint: Viewpoint, root: ir.Node, instantiation: Instantiation | None = None) -> None:
        super().__init__(viewpoint, root)
        self._names = instantiation.names if instantiation else {}
        self.trace.launched_at = instantiation.launched_at if instantiation else None

    def _exact(self, node: ir.Name) -> Exact | None:
        span = node.span
        return self._names.get((span.path, span.end_line, node.name))

    def value_of(self, found: Meaning | None, node: ir.Name) -> Value:
        value = super().value_of(found, node)
        exact = self._exact(node) if value.const is None else None
        return Value("number", (), node, _type_of(exact), TEMPLATE, exact.value) if exact and exact.value is not None else value

    def type_named(self, name: ir.Name) -> Type:
        kind = super().type_named(name)
        exact = self._exact(name) if kind.kind in ("unknown", "template") else None
        return _type_of(exact) if exact else kind


def _type_of(exact: Exact) -> Type:
    return Type("unknown" if exact.signed is None else "int", "", exact.bytes * 8, bool(exact.signed))
