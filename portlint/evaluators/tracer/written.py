"""The types and template arguments that the code spells out. The resolver says what they mean; this notes their use."""

from __future__ import annotations

from collections.abc import Sequence
from typing import final

from portlint.evaluators.tracer.events import External, NeedsConstant
from portlint.evaluators.tracer.state import State, Walker
from portlint.knowledge.nvidia import trigger_words
from portlint.program.flags import WARP_SIZE, WAVE
from portlint.program.model import Argument, Type, Value, Variable
from portlint.program.values import as_constant
from portlint.syntax import ir


@final
class Written:
    __slots__ = ("_resolver", "_state", "_triggers", "_walker")

    def __init__(self, state: State, walker: Walker) -> None:
        self._state = state
        self._walker = walker
        self._resolver = state.resolver
        self._triggers = trigger_words()

    def type_of(self, node: ir.Node) -> Type:
        self.note(node)
        return self._resolver.type_of(node, self._state.scope)

    def type_of_variable(self, node: ir.Variable) -> Type:
        kind, exact = self.type_of(node.type), self._state.exact
        return exact.completed(kind, "declaration", node) if exact else kind

    def arguments(self, nodes: Sequence[ir.Node] | None) -> list[Argument]:
        if not nodes:
            return []
        self.note_arguments(nodes)
        return self._resolver.arguments(nodes, self._state.scope)

    def constant(self, node: ir.Node, context: str) -> Value:
        return self.require_constant(self._walker.evaluate(node), node, context)

    def require_constant(self, value: Value, node: ir.Node, context: str) -> Value:
        if value.flags & WARP_SIZE:
            self._state.record(NeedsConstant(self._state.site(node), value, context))
        return as_constant(value, node)

    def note(self, node: ir.Node) -> None:
        """Of a type, or of the qualifiers and arguments of any name."""
        while type(node) is ir.TypeRef:
            for bound in node.bounds:
                if bound:
                    self.note_constant(bound, "an array bound")
            node = node.base
        if type(node) is ir.Name and (node.scope or node.arguments or node.name in self._triggers):
            self.note_parts(node)
            self.note_if_external(node)

    def note_parts(self, name: ir.Name) -> None:
        if name.scope:
            self.note(name.scope)
        if name.arguments:
            self.note_arguments(name.arguments)

    def note_if_external(self, name: ir.Name) -> None:
        qualifier, scope = name.scope, self._state.scope
        if name.name not in self._triggers and (qualifier is None or not self._may_hold_a_trigger(qualifier)):
            return
        if self._resolver.names.find(name, scope) is None:
            path = (*(self._resolver.type_of(qualifier, scope).path if qualifier else ()), name.name)
            if not self._triggers.isdisjoint(path):
                self._state.record(External(self._state.site(name), "::".join(path)))

    def _may_hold_a_trigger(self, qualifier: ir.Name) -> bool:
        """It names such a namespace, or may be an alias of one."""
        while qualifier.scope and qualifier.name not in self._triggers:
            qualifier = qualifier.scope
        word = qualifier.name
        is_the_projects = word in self._state.viewpoint.declared or self._state.scope.local(word) is not None
        return word in self._triggers or (is_the_projects and not qualifier.arguments)

    def note_arguments(self, nodes: Sequence[ir.Node]) -> None:
        for node in nodes:
            if type(node) is ir.TypeRef:
                self.note(node)
            elif type(node) is not ir.Name:
                self.note_constant(node, "a template argument")
            elif node.scope or node.arguments:
                self.note(node)
            else:
                found = self._resolver.names.find(node, self._state.scope)
                held = found.value if isinstance(found, Variable) else found
                if not isinstance(held, Type) and (not isinstance(held, Value) or held.flags & WAVE):
                    self.note_constant(node, "a template argument")
                    self.note(node)

    def note_defaults(self, entity: ir.Entity) -> None:
        for parameter in entity.template or ():
            if parameter.type and parameter.default:
                self.note_constant(parameter.default, "a template argument")

    def note_constant(self, node: ir.Node, context: str) -> None:
        """Only one that follows the wave width, or the NVIDIA architecture, can do anything that is an event."""
        if self._resolver.constant(node, self._state.scope).flags & WAVE or "__CUDA_ARCH__" in node.view.words:
            self.constant(node, context)
