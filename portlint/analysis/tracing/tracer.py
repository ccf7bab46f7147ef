"""The tracer as a whole: dispatch over the IR, and where a trace starts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from portlint.analysis.model.events import External, LaunchBounds, Trace
from portlint.analysis.model.scopes import Cell, Declared, Meaning
from portlint.analysis.model.types import UNKNOWN, Type, builtin_type
from portlint.analysis.model.values import DATA, RUNTIME, Value, opaque, terms
from portlint.analysis.tracing.expressions import EVALUATORS
from portlint.analysis.tracing.names import is_field
from portlint.analysis.tracing.overloads import Operand, type_fit, unknown_operands
from portlint.analysis.tracing.statements import EXECUTORS, Statements
from portlint.knowledge.intrinsics import COLLECTIVES, FUNCTIONS
from portlint.knowledge.nvidia import trigger_words
from portlint.syntax import ir

_EXTERNAL_TYPES = frozenset({"dim3", "atomic_ref", *COLLECTIVES})


class Tracer(Statements):
    def evaluate(self, node: ir.Node) -> Value:
        evaluator = _EVALUATORS.get(type(node))
        if evaluator:
            return evaluator(self, node)
        if executor := EXECUTORS.get(type(node)):
            executor(self, node)
        return opaque(node)

    def execute(self, node: ir.Node) -> None:
        if executor := EXECUTORS.get(type(node)):
            executor(self, node)
        elif (value := self.evaluate(node)).op == "function" and isinstance(node, ir.Function):
            self.call_blindly(value)

    def run(self, owners: Sequence[ir.Record] = ()) -> Trace:
        """Trace a function with unknown arguments, or any other declaration. `owners` are the classes round it."""
        root = self.trace.root
        for owner in owners or self._owner_named_by(root):
            self._enter_template(owner)
            self.scope = self.scope.of_members(owner)
            kind = Type("record", owner.name, scope=self.scope).pointer()
            self.scope.names["this"] = Value(
                "parameter", (), owner, kind, DATA, root=Cell("this", kind, owner, "global")
            )
        if isinstance(root, ir.Entity):
            self._enter_template(root)
        if isinstance(root, ir.Function):
            self._start_function(root)
        elif isinstance(root, ir.Instantiation):
            self._start_instance(root)
        else:
            self.execute(root)
        return self.trace

    def _owner_named_by(self, root: ir.Node) -> list[ir.Record]:
        named = self.viewpoint.entities(root.scope.name) if isinstance(root, ir.Function) and root.scope else []
        return [entity for entity in named if isinstance(entity, ir.Record)][:1]

    def _enter_template(self, entity: ir.Entity) -> None:
        self.scope = self.scope.child()
        for parameter in entity.template or ():
            if parameter.type is None:
                self.scope.names[parameter.name] = Type("template", parameter.name)
                continue
            if parameter.default:
                self.constant(parameter.default, "a template argument")
            self.scope.names[parameter.name] = self.trace.template[parameter.name] = self.template_value(parameter)

    def _start_function(self, function: ir.Function) -> None:
        if bounds := function.launch_bounds:
            arguments = [self.constant(argument, "`__launch_bounds__`") for argument in bounds.arguments]
            tests_vendor = self.viewpoint.program.subjects.tests_vendor
            numbers = (part.node for last in arguments[-1:] for part in terms(last) if part.node)
            chosen = any(tests_vendor(node.view.arm_at(node.start)) for node in numbers)
            self.record(LaunchBounds(self.site(bounds), arguments, chosen))
        for parameter in function.parameters:
            kind = self.resolve_type(parameter.type)
            kind = (kind.element or UNKNOWN).pointer(kind.volatile) if kind.kind == "array" else kind
            memory = Cell(parameter.name, kind, parameter, "global") if kind.kind == "pointer" else None
            value = Value("parameter", (), parameter, kind, DATA | RUNTIME, None, parameter.name, memory)
            self.trace.parameters.append(value)
            self.scope.names[parameter.name] = cell = self.new_cell(parameter.name, kind, parameter, value)
            if parameter.type.reference and not parameter.type.const and kind.kind != "external":
                cell.alias = self.address_of(
                    Cell(parameter.name, kind, parameter, "global", volatile=parameter.type.volatile), parameter
                )
        self.run_body(function)

    def _start_instance(self, node: ir.Instantiation) -> None:
        found = self.find(node.name)
        callee = (
            self.callee(found, self.template_arguments(node.name.arguments), None)
            if isinstance(found, Declared)
            else None
        )
        if callee and "global" not in callee.function.specifiers:
            self.invoke(callee, node, unknown_operands(callee.function))

    def call(self, node: ir.Call) -> Value:
        callee = node.callee
        if isinstance(callee, ir.Name):
            return self._call_name(callee, node)
        if isinstance(callee, ir.Member):
            owner, operands = self.owner(callee), self.operands(node.arguments)
            given = self.template_arguments(callee.arguments)
            return (
                self.call_method(owner, callee.name, given, node, operands)
                or self.library_method(owner, callee.name, node, operands)
                or self.call_unknown(callee.name, node, operands, owner)
            )
        return self._call_value(self.evaluate(callee), node)

    def _call_value(self, callee: Value, node: ir.Call) -> Value:
        if callee.bare.op != "function":
            result = self.call_operator(callee, "operator()", node, node.arguments)
            return result or self.call_unknown("", node, self.operands(node.arguments), self.temporary(callee, node))
        operands, (declared, given) = self.operands(node.arguments), callee.bare.info
        function = self.callee(declared, given, operands)
        return self.invoke(function, node, operands) if function else self.call_unknown("", node, operands)

    def _call_name(self, name: ir.Name, node: ir.Call) -> Value:
        word = name.name
        if builtin_type(word):
            return self.construct(self.type_named(name), node, node.arguments)
        kind = FUNCTIONS.get(word)
        idle = self.viewpoint.idle(word) if kind is None and self.scope.lookup(word) is None else None
        operands = self.operands(node.arguments) if idle else None
        if idle and operands is not None and self.stays_idle(idle, operands):
            return self.call_idle(idle, node, operands)
        found = self.resolve(name) if kind != "atomic" else None  # a project's atomics only add types
        if isinstance(found, Type) and found.kind == "external" and found.name == word and not found.aliases:
            name = ir.Name(name.view, name.start, name.end, word, _qualifier(found, name), name.arguments)
            found = None
        if isinstance(found, Type) and not (name.scope and found.kind in ("template", "unknown")):
            return self.construct(found, node, node.arguments)
        if found is None and word in _EXTERNAL_TYPES:
            return self.construct(self.external_type(name), node, node.arguments)
        if isinstance(found, Cell | Value) or (isinstance(found, Declared) and is_field(found)):
            return self._call_value(self.value_of(found, name), node)
        return self._call_function(name, found, node, operands or self.operands(node.arguments))

    def _call_function(self, name: ir.Name, found: Meaning | None, node: ir.Call, operands: list[Operand]) -> Value:
        word = name.name
        kind = FUNCTIONS.get(word) or (FUNCTIONS.get(f"{name.scope.name}::{word}") if name.scope else None)
        if isinstance(found, Declared):
            callee = self.callee(found, self.template_arguments(name.arguments), operands)
            if callee and (kind is None or self._replaces_builtin(callee.function, operands)):
                has_this = found.scope and found.scope.record and "static" not in callee.function.specifiers
                return self.invoke(callee, node, operands, self.this(node) if has_this else None)
        elif found is None and (word.startswith("__builtin_amdgcn_") or word in trigger_words()):
            path = (*(self.type_named(name.scope).path if name.scope else ()), word)
            self.record(External(self.site(name), "::".join(path), [operand.value for operand in operands]))
        if kind and not isinstance(found, Type):
            return _INTRINSICS[kind](self, word, node, operands)
        if not isinstance(found, Declared):
            self.template_arguments(name.arguments)
        return self.call_unknown(word, node, operands)

    def _replaces_builtin(self, function: ir.Function, operands: list[Operand]) -> bool:
        if function.lower_body is None or any(frame.function is function for frame in self.frame.chain()):
            return False
        pairs = zip(function.parameters, operands, strict=False)
        wanted = [
            (parameter.type, operand.value.type) for parameter, operand in pairs if "mask" not in parameter.name.lower()
        ]
        return not any(
            type_fit(kind, given) < 0 and given.kind in ("int", "float") and _is_exotic(kind) for kind, given in wanted
        )


def _is_exotic(kind: ir.TypeRef) -> bool:
    return isinstance(kind.base, ir.Name) and kind.base.name not in ("int", "unsigned int", "uint32_t", "bool")


def _qualifier(declared: Type, name: ir.Name) -> ir.Name | None:
    """The scope that a `using` gave to a name."""
    scope = None
    for part in declared.path[:-1]:
        scope = ir.Name(name.view, name.start, name.end, part, scope)
    return scope


_EVALUATORS: dict[type[ir.Node], Callable[[Any, Any], Value]] = {
    **EVALUATORS,
    ir.Call: Tracer.call,
    ir.Launch: Tracer.launch,
    ir.Asm: Tracer.assembly,
}
# Each kind in the table of intrinsics is the name of the method that models it.
_INTRINSICS: dict[str, Callable[[Tracer, str, ir.Call, list[Operand]], Value]] = {
    kind: getattr(Tracer, kind) for kind in set(FUNCTIONS.values())
}
