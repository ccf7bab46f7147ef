"""The tracer as a whole: its parts, the dispatch over the IR, and where a trace starts."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple, final

from portlint.evaluators.tracer.accesses import Accesses
from portlint.evaluators.tracer.builtins import Builtins
from portlint.evaluators.tracer.calls import Calls
from portlint.evaluators.tracer.dispatch import Dispatch
from portlint.evaluators.tracer.events import LaunchBounds, Trace
from portlint.evaluators.tracer.exact import Exact
from portlint.evaluators.tracer.expressions import Expressions
from portlint.evaluators.tracer.host import Host
from portlint.evaluators.tracer.loops import Loops
from portlint.evaluators.tracer.memory import Memory
from portlint.evaluators.tracer.objects import Objects
from portlint.evaluators.tracer.operators import Operators
from portlint.evaluators.tracer.state import State, Walker
from portlint.evaluators.tracer.statements import Statements
from portlint.evaluators.tracer.values import Parameter
from portlint.evaluators.tracer.variables import Variables
from portlint.evaluators.tracer.waves import Waves
from portlint.evaluators.tracer.written import Written
from portlint.program.captures import round_a_lambda
from portlint.program.flags import DATA, RUNTIME
from portlint.program.model import Argument, Pack, Type, Value, Variable
from portlint.program.program import Viewpoint
from portlint.program.resolver import Resolver
from portlint.program.types import decayed
from portlint.program.values import Function, TemplateValue, named, opaque
from portlint.syntax import ir


class Root(NamedTuple):
    """Where a trace starts: a function, or any other declaration. What is not given here is unknown."""

    node: ir.Node
    owners: tuple[ir.Record, ...] = ()  # the classes round it
    owner: Type | None = None  # in their place, one instance of the innermost
    template: Mapping[str, Argument | Pack] = {}
    given: Mapping[tuple[int, str], Value] = {}  # by the position of a parameter, and a path of fields or ""


def trace(viewpoint: Viewpoint, root: Root, exact: Exact | None = None) -> Trace:
    result = _Tracer(Resolver(viewpoint), root, exact).run()
    if exact is None:
        agree = viewpoint.agree  # any config that agrees stands for the others
        result.origin, viewpoint.agree = (viewpoint.program, viewpoint.config), agree
    return result


@final
class _Tracer(Walker):
    __slots__ = (
        "_calls",
        "_evaluators",
        "_exact",
        "_executors",
        "_expressions",
        "_host",
        "_memory",
        "_operators",
        "_root",
        "_state",
        "_written",
    )

    def __init__(self, resolver: Resolver, root: Root, exact: Exact | None) -> None:
        self._root, self._exact = root, exact
        self._state = state = State(resolver, root.node, resolver.viewpoint.program.namespace(()), exact)
        self._memory = memory = Memory(state, self)
        self._written = written = Written(state, self)
        self._calls = calls = Calls(state, self, memory, written)
        builtins, objects = Builtins(state), Objects(state, self, memory, calls)
        waves, accesses = Waves(state, self, memory, builtins, calls), Accesses(state, self, memory, builtins, calls)
        self._host = host = Host(state, self, memory, builtins, calls)
        self._operators = operators = Operators(state, memory, calls, objects)
        self._expressions = expressions = Expressions(state, self, memory, written, builtins, calls, objects, operators)
        variables = Variables(state, self, memory, written, calls, objects, host)
        statements = Statements(state, self, memory, written, objects, variables)
        loops = Loops(state, self, memory, calls, variables)
        self._evaluators: dict[type[ir.Node], Callable[..., Value]] = {
            ir.Name: expressions.name,
            ir.Number: expressions.number,
            ir.Float: expressions.floating,
            ir.Null: expressions.null,
            ir.Binary: expressions.binary,
            ir.Unary: expressions.unary,
            ir.Assign: expressions.assign,
            ir.Member: expressions.member,
            ir.Index: expressions.element,
            ir.Conditional: expressions.conditional,
            ir.Cast: expressions.cast,
            ir.SizeOf: expressions.size_of,
            ir.Braces: expressions.braces,
            ir.Opaque: expressions.parts,
            ir.Expansion: expressions.expansion,
            ir.Fold: expressions.fold,
            ir.Function: expressions.closure,
            ir.Call: Dispatch(state, self, memory, written, calls, objects, (waves, accesses, host)).call,
            ir.Launch: host.launch,
            ir.Asm: accesses.assembly,
        }
        self._executors: dict[type[ir.Node], Callable[..., None]] = {
            ir.Block: statements.block,
            ir.If: statements.branch,
            ir.Jump: statements.jump,
            ir.Switch: statements.switch,
            ir.Labelled: statements.labelled,
            ir.StaticAssert: statements.static_assert,
            ir.Loop: loops.loop,
            ir.RangeLoop: loops.range_loop,
            ir.Initializer: objects.initializer,
            ir.Variable: variables.declare,
            ir.Unpack: variables.unpack,
            ir.Using: variables.using,
            ir.Alias: variables.declare_type,
            ir.Record: variables.declare_type,
            ir.Enum: variables.declare_type,
        }

    def evaluate(self, node: ir.Node) -> Value:
        if self._exact is None:  # the commonest kinds, which compiled code then calls directly
            if type(node) is ir.Name:
                return self._expressions.name(node)
            if type(node) is ir.Binary:
                return self._expressions.binary(node)
        if evaluator := self._evaluators.get(type(node)):
            return evaluator(node) if self._exact is None else self._exact.sharpened(evaluator(node), node)
        if executor := self._executors.get(type(node)):
            executor(node)
        return opaque(node)

    def address(self, node: ir.Node) -> Value:
        return self._expressions.address(node)

    def converted(self, value: Value, kind: Type, node: ir.Node) -> Value:
        return self._operators.converted(value, kind, node)

    def execute(self, node: ir.Node) -> None:
        if executor := self._executors.get(type(node)):
            executor(node)
        elif type(value := self.evaluate(node)) is Function and isinstance(node, ir.Function):
            self._calls.call_blindly(value)

    def run(self) -> Trace:
        node = self._root.node
        self._enter(self._root)
        if isinstance(node, ir.Function):
            self._start_function(node)
        elif isinstance(node, ir.Instantiation):
            self._start_instances(node)
        else:
            self.execute(node)
        # The parts refer to each other, and would keep the trace in memory until the next collection.
        self._evaluators.clear()
        self._executors.clear()
        result, self._state.trace = self._state.trace, Trace(node)
        return result

    def _enter(self, root: Root) -> None:
        state, node, resolver = self._state, root.node, self._state.resolver
        scope, owner = (root.owner.scope, root.owner) if root.owner else resolver.as_written(node, root.owners)
        assert scope
        if isinstance(node, ir.Entity) and node.template:
            scope = resolver.templates.bind(node, dict(root.template), scope, use_defaults=False)[0]
        if isinstance(node, ir.Function) and node.is_lambda:
            scope = round_a_lambda(node, state.viewpoint.program.parsed(node.view).nodes, scope)
        state.scope = scope.child()
        for entity in (each for each in (*root.owners, node) if isinstance(each, ir.Entity)):
            self._written.note_defaults(entity)
            for parameter in entity.template or ():
                if type(symbol := scope.local(parameter.name)) is TemplateValue:
                    state.trace.template[parameter.name] = symbol
        if owner:
            memory = Variable("this", owner.pointer(), node, "global")
            state.scope.names["this"] = Parameter((), node, owner.pointer(), DATA, None, memory)

    def _start_function(self, function: ir.Function) -> None:
        state = self._state
        if bounds := function.launch_bounds:
            arguments = [self._written.constant(argument, "`__launch_bounds__`") for argument in bounds.arguments]
            state.record(LaunchBounds(state.site(bounds), arguments))
        for position, parameter in enumerate(function.parameters):
            name, shape, kind = parameter.name, parameter.type, decayed(self._written.type_of_variable(parameter))
            memory = Variable(name, kind, parameter, "global") if kind.kind == "pointer" else None
            state.trace.parameters.append(symbol := Parameter((), parameter, kind, DATA | RUNTIME, None, memory, name))
            state.scope.names[name] = cell = state.new_cell(
                name, kind, parameter, self._given(position, symbol, parameter)
            )
            if shape.reference and not shape.const and kind.kind != "external":
                referent = Variable(name, kind, parameter, "global", volatile=shape.volatile)
                cell.alias = self._memory.address_of(referent, parameter)
        self._calls.run_body(function)

    def _given(self, position: int, symbol: Value, parameter: ir.Variable) -> Value:
        fields = {name: value for (at, name), value in self._root.given.items() if at == position}
        if "" in fields:
            return named(fields[""], parameter, parameter.name, RUNTIME)
        for path, value in fields.items():
            symbol = self._memory.with_field(symbol, tuple(path.split(".")), value, parameter)
        return symbol

    def _start_instances(self, node: ir.Instantiation) -> None:
        """In the host pass. The device code that is instantiated has roots of its own."""
        self._written.note_parts(node.name)
        for callee in self._state.resolver.instantiated(node):
            if callee.function.is_kernel:
                self._host.launch_elsewhere(callee, node)
            elif "device" not in callee.function.specifiers or "host" in callee.function.specifiers:
                self._calls.invoke_blindly(callee, node)
                self._state.alive = True
