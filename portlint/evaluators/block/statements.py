"""Blocks, declarations, branches and jumps."""

from __future__ import annotations

from portlint.evaluators.block import arithmetic, names
from portlint.evaluators.block.expressions import condition
from portlint.evaluators.block.invoking import (
    as_base,
    construct,
    converted,
    declared,
    initialise_member,
    member_place,
    operands,
    place_of,
    referring,
)
from portlint.evaluators.block.lanes import DATA, NOTHING, OBSCURE, SHARED, Lanes, derived
from portlint.evaluators.block.machine import Binding, Machine, Result, Stopped
from portlint.evaluators.block.memory import SCALARS, Place
from portlint.evaluators.block.paths import Fork, Local
from portlint.evaluators.block.record import Use
from portlint.evaluators.block.sizes import as_array
from portlint.program import values
from portlint.program.model import UNKNOWN, Meaning, Pack, Type, Value
from portlint.program.types import decayed
from portlint.syntax import ir


def block(m: Machine, node: ir.Block) -> Result:
    outer = m.scope
    if node.scoped and node.declares:
        m.scope = outer.child()
    _sequence(m, node.statements)
    m.scope = outer
    return NOTHING


def _sequence(m: Machine, statements: list[ir.Node]) -> None:
    paths = m.paths
    for each in statements:
        if paths.active:
            statement(m, each)
        elif not m.frame.gotos:
            return
        elif type(each) is ir.Labelled:
            label(m, each)


def statement(m: Machine, node: ir.Node) -> None:
    m.step()
    m.memory.statement = node
    if type(node) is not ir.Opaque:
        m.handlers[type(node)](m, node)
    elif node.view.text[node.start : node.end].strip("; \n"):
        if node.view.text.startswith("delete", node.start):
            return
        raise Stopped("syntax")


def variable(m: Machine, node: ir.Variable) -> Result:
    if isinstance(node.type.base, (ir.Record, ir.Enum)):
        m.resolver.declare(node.type.base, m.scope)
    kind, initial, specifiers = as_array(m.type_of(node.type)), node.initial, node.specifiers
    if "shared" in specifiers:
        m.bind(node.name, node, names.in_shared_memory(m, node, kind, _instance(m)))
    elif "static" in specifiers and not node.type.const:
        m.bind(node.name, node, Place(kind, derived(UNKNOWN, node.name, (), DATA), node))
    elif initial is None or (type(initial) is ir.Braces and initial.type is None and not node.type.reference):
        given = operands(m, initial.items) if type(initial) is ir.Braces else []
        if kind.kind == "array" and kind.length is None and given:
            kind = Type("array", element=kind.element, length=values.number(len(given), node))
        if kind is UNKNOWN and len(given) == 1:
            _declare(m, node, kind, given[0])
            return NOTHING
        place = m.memory.variable(node.name, kind, node)
        binding = m.bind(node.name, node, place)
        if initial or kind.kind == "record":
            construct(m, place, given, initial or node, initial is not None)
            _note_constant(m, binding, node)
    else:
        _declare(m, node, kind, m.locate(initial))
    return NOTHING


def _declare(m: Machine, node: ir.Variable, kind: Type, given: Result) -> None:
    base = node.type.base
    if type(base) is ir.Name and base.name == "auto":
        kind = UNKNOWN
    if kind.kind == "array" and not node.type.reference:
        m.bind(node.name, node, m.memory.variable(node.name, kind, node))
        return
    binding = declared(m, node.name, node, kind, given)
    if node.type.const:
        _note_constant(m, binding, node)
    m.scope.names[node.name] = binding


def _note_constant(m: Machine, binding: Binding, node: ir.Variable) -> None:
    """For array bounds and template arguments."""
    local = binding.place.address.target
    if not node.type.const or type(local) is not Local or node.type.reference:
        return
    held = local.slots.get(0) if binding.type.kind in SCALARS else None
    if held and held.constant is not None and held.target is None:
        binding.value = values.number(held.number, node, held.type)
    elif "constexpr" in node.specifiers and binding.type.kind != "float":
        if node not in m.frame.answers:
            m.frame.answers[node] = m.resolver.constant(node, m.scope)
        binding.value = m.frame.answers[node]
        if binding.value.const is not None:
            local.slots[0] = names.constant(m, binding.value, node, binding.type)


def _instance(m: Machine) -> object:
    callee = m.frame.callee
    return tuple(map(_likeness, [*callee.bound.values(), *(callee.owner.arguments if callee.owner else ())]))


def _likeness(argument: Meaning) -> object:
    """Equal for template arguments that are surely the same."""
    if isinstance(argument, Value):
        bare = argument.bare
        return (
            tuple(bare.overloads.functions)
            if type(bare) is values.Function
            else bare
            if bare.const is None
            else bare.const
        )
    if isinstance(argument, Type):
        return (
            argument.name,
            argument.bits,
            argument.element and _likeness(argument.element),
            *map(_likeness, argument.arguments),
        )
    return tuple(map(_likeness, argument.items)) if isinstance(argument, Pack) else argument


def unpack(m: Machine, node: ir.Unpack) -> Result:
    bind_parts(m, node, m.locate(node.value))
    return NOTHING


def bind_parts(m: Machine, node: ir.Unpack, whole: Result) -> None:
    value = m.read(whole)
    place, members = place_of(m, value, node), m.sizes.of(value.type).members
    for at, name in enumerate(node.names):
        if len(members) == len(node.names):
            m.bind(name, node, member_place(m, place, members[at], node))
        else:
            m.paths.lose(value)
            m.bind(name, node, m.memory.holding(name, derived(UNKNOWN, name, (value,), OBSCURE), node))


def declaration(m: Machine, node: ir.Entity | ir.Using) -> Result:
    m.resolver.declare(node, m.scope)
    return NOTHING


def static_assert(m: Machine, node: ir.StaticAssert) -> Result:
    if m.checks_constants and m.paths.assumed is None and m.resolver.constant(node.test, m.scope).const == 0:
        m.run.is_refused = True
    return NOTHING


def initializer(m: Machine, node: ir.Initializer) -> Result:
    this, given = m.scope.local("this"), operands(m, node.arguments.items)
    if type(this) is Binding:
        if member := m.sizes.member(this.type, node.name.name):
            initialise_member(m, this.place, member, given, node)
        elif (kind := m.resolver.type_of(node.name, m.scope)).kind == "record":
            construct(m, as_base(m, this.place, kind), given, node, True)
        else:
            for each in given:
                m.paths.lose(each.address if isinstance(each, Place) else each)
    return NOTHING


def branch(m: Machine, node: ir.If) -> Result:
    paths, test = m.paths, condition(m, node.test)
    if node.constexpr and test.unknown:
        test = names.constant(m, m.resolver.constant(node.test, m.scope), node.test)
    if not test.unknown and test.column is None and not test.origins & SHARED:
        return _taken_by_all(m, node, node.then if test.nonzero() else node.otherwise)
    use, effects = Use(test, paths.active, paths.assumed, True), m.effects() if test.origins & SHARED else None
    fork = paths.split(test, node.test)
    if not node.constexpr and (not paths.active or (fork is None and node.otherwise)):
        m.skipped += 1
    if paths.active:
        statement(m, node.then)
    if fork and node.otherwise:
        taken = paths.leave()
        paths.join(fork)
        statement(m, node.otherwise)
        paths.join(taken)
    elif fork:
        paths.join(fork)
    # A branch that only sets variables is a select: its test counts where they are used.
    if effects is not None and (not test.unknown or effects != m.effects()):
        m.run.uses.append(use)
    return NOTHING


def _taken_by_all(m: Machine, node: ir.If, arm: ir.Node | None) -> Result:
    if not node.constexpr and (arm is not node.then or node.otherwise):
        m.skipped += 1
    if arm:
        statement(m, arm)
    return NOTHING


def switch(m: Machine, node: ir.Switch) -> Result:
    paths, frame, outer = m.paths, m.frame, m.scope
    subject, breaks = m.evaluate(node.subject), frame.breaks
    m.use(subject)
    m.skipped += 1
    m.scope, frame.breaks = outer.child(), []
    entries: dict[int, Fork] = {}
    for at, case in enumerate(node.cases):
        if case.label and paths.active:
            others = paths.split(arithmetic.binary("==", subject, m.evaluate(case.label)), case.label)
            entries[at] = paths.leave()
            if others:
                paths.join(others)
    default = next((at for at, case in enumerate(node.cases) if case.label is None), len(node.cases))
    entries[default] = paths.leave()
    for at, case in enumerate(node.cases):
        if at in entries:
            paths.join(entries[at])
        _sequence(m, case.statements)
    for fork in reversed(frame.breaks):
        paths.join(fork)
    if default == len(node.cases):
        paths.join(entries[default])
    m.scope, frame.breaks = outer, breaks
    return NOTHING


def jump(m: Machine, node: ir.Jump) -> Result:
    frame, paths, kind = m.frame, m.paths, node.kind
    m.jumps += kind != "return" or frame.depth == 0
    if kind == "return":
        if node.value:
            _give(m, m.locate(node.value), node)
        if frame.depth == 0:
            m.gone |= paths.active
        frame.returns.append(paths.leave())
    elif kind == "throw":
        m.trap()
    else:
        forks = frame.gotos.setdefault(node.label, []) if kind == "goto" else None
        (forks if forks is not None else frame.breaks if kind == "break" else frame.continues).append(paths.leave())
    return NOTHING


def _give(m: Machine, result: Result, node: ir.Node) -> None:
    frame = m.frame
    place, value = frame.result, NOTHING
    if frame.referred:
        referred = referring(m, result, frame.referred, node)
        value = referred.address.retyped(referred.type.pointer(referred.is_volatile))
    elif place.type.kind != "void":
        value = converted(m, m.read(result), place.type, node)
        value = value.retyped(decayed(value.type)) if value.type.kind == "array" else value
    local = place.address.target
    if place.type.kind in ("unknown", "template") and type(local) is Local:
        place.type = local.type = value.type
    if m.paths.active and place.type.kind != "void":
        m.memory.store(place, value)


def label(m: Machine, node: ir.Labelled) -> Result:
    for fork in reversed(m.frame.gotos.pop(node.name, [])):
        m.paths.join(fork)
    return NOTHING


def nothing(m: Machine, node: ir.Node) -> Lanes:
    return NOTHING
