"""What a name or a literal is in the block."""

from __future__ import annotations

from typing import Final, NamedTuple

from portlint.evaluators.block.columns import coordinate
from portlint.evaluators.block.invoking import member_place
from portlint.evaluators.block.lanes import ALL, BLOCK, DATA, OBSCURE, Lanes, Parts, derived, known, per_thread
from portlint.evaluators.block.machine import Binding, Machine, Result
from portlint.evaluators.block.memory import Place
from portlint.evaluators.block.record import Shared
from portlint.evaluators.block.sizes import as_array
from portlint.knowledge.intrinsics import COORDINATES, HIP_COORDINATES
from portlint.program.model import UNKNOWN, Argument, Field, Meaning, Overloads, Scope, Type, Value, Variable
from portlint.program.types import UNSIGNED, scalar
from portlint.program.values import Aggregate, Function
from portlint.syntax import ir

DIM3: Final = Type("external", "dim3")
_NULL: Final = Lanes(scalar("char").pointer(), 0, None, 0, False, 0, None, ())
_WIDTH_NUMBERS: Final = frozenset({5, 6, 16, 31, 32, 63, 64})  # these keep what the resolver knows of their source
_MOST_ENTRIES: Final = 64


class Callable(NamedTuple):
    """How a value came about that names functions, or is a lambda."""

    overloads: Overloads
    arguments: tuple[Argument, ...] = ()


def function_value(overloads: Overloads, arguments: tuple[Argument, ...] = ()) -> Lanes:
    return Lanes(UNKNOWN, 0, None, ALL, False, 0, Callable(overloads, arguments), ())


def number(m: Machine, node: ir.Number) -> Result:
    value = m.values.get(node)
    if value is None:
        value = m.values[node] = known(node.value, scalar(node.type_name))
        if node.value in _WIDTH_NUMBERS:
            value.how = m.resolver.constants.literal(node, True)
    return value


def real(m: Machine, node: ir.Float) -> Result:
    return Lanes(scalar(node.type_name), 0, None, ALL, False, 0, node.value, ())


def null(m: Machine, node: ir.Null) -> Result:
    return _NULL


def name(m: Machine, node: ir.Name) -> Result:
    word, scope = node.name, m.scope
    found: object = None
    if node.scope is None:
        while (found := scope.names.get(word)) is None and scope.parent and not scope.record:
            scope = scope.parent
    if type(found) is Binding:
        place = found.place
        if word == "this":
            return place.address.retyped(place.type.pointer())
        is_shared = type(place.address.target) is Shared
        return Place(place.type, place.address, node, place.is_volatile, place.subscript) if is_shared else place
    result: Result | None = m.frame.answers.get(node)
    if result is None:
        meaning = m.resolver.lookup(node, m.scope)
        result = meant(m, meaning, node)
        if not isinstance(meaning, (Field, Binding)):
            m.frame.answers[node] = result
    return result


def meant(m: Machine, found: Meaning | None, node: ir.Name) -> Result:
    if isinstance(found, Binding):
        return found.place
    if isinstance(found, Value):
        return constant(m, found, node)
    if isinstance(found, Variable):
        if found.space == "shared":
            assert isinstance(found.node, ir.Variable)
            place = in_shared_memory(m, found.node, found.type, found)
            return Place(place.type, place.address, node, place.is_volatile)
        if found not in m.values:
            m.values[found] = _outside(m, found, node)
        return m.values[found]
    if isinstance(found, Field) and type(this := m.scope.local("this")) is Binding:
        member = m.sizes.member(this.type, node.name)
        return member_place(m, this.place, member, node) if member else derived(found.type, node.name, (), OBSCURE)
    if isinstance(found, Overloads):
        return function_value(found, tuple(m.resolver.arguments(node.arguments, m.scope)))
    return _built_in(m, node) if found is None else derived(UNKNOWN, node.name, (), OBSCURE)


def _outside(m: Machine, variable: Variable, node: ir.Node) -> Result:
    if variable.space == "constant" and (variable.type.kind != "array" or type(variable.value.bare) is Aggregate):
        value = constant(m, variable.value, node, variable.type)
        return m.memory.holding(variable.name, value, variable.node) if variable.type.kind == "array" else value
    return Place(variable.type, derived(UNKNOWN, variable.name, (), m.new_origin() | DATA), node, variable.volatile)


def constant(m: Machine, value: Value, node: ir.Node, kind: Type | None = None) -> Lanes:
    """What the resolver has worked out."""
    kind, bare = kind or value.type, value.bare
    if value.const is not None:
        result = known(value.const, kind if kind.kind in ("int", "bool") else scalar("int"))
        result.how = value if value.const in _WIDTH_NUMBERS else None
        return result
    if type(bare) is Function:
        return function_value(bare.overloads, tuple(bare.given))
    if type(bare) is Aggregate and len(bare.fields) <= _MOST_ENTRIES:
        parts, step = dict[int, Lanes](), m.sizes.bytes(kind.element or UNKNOWN)
        for key, part in bare.fields.items():
            member = m.sizes.member(kind, key)
            if part.const is not None and (member or key.isdigit()):
                parts[member.offset if member else int(key) * step] = constant(m, part, node)
        return derived(kind, Parts(tuple(parts)), tuple(parts.values()))
    return derived(kind, (bare.node or node).written, (), 0 if kind.kind == "float" else OBSCURE)


def _built_in(m: Machine, node: ir.Name) -> Lanes:
    word = node.name
    if word in COORDINATES:
        return derived(DIM3, Parts((0, 4, 8)), [built_in_coordinate(m, word, axis) for axis in range(3)])
    if word in HIP_COORDINATES:
        return built_in_coordinate(m, *HIP_COORDINATES[word])
    if word == "NULL":
        return _NULL
    value = m.resolver.constants.builtin(node, m.scope)
    return constant(m, value, node) if value else derived(UNKNOWN, word, (), OBSCURE)


def built_in_coordinate(m: Machine, variable: str, axis: int) -> Lanes:
    value = m.values.get((variable, axis))
    if isinstance(value, Lanes):
        return value
    holds = COORDINATES[variable]
    if holds == "thread":
        m.run.axes = max(m.run.axes, axis + 1)
        value = per_thread(coordinate(m.run.shape, axis), UNSIGNED)
    elif holds == "block":
        m.run.reads_block_index = True
        value = known(m.block_index[axis], UNSIGNED, BLOCK)
    elif (size := m.run.shape[axis] if holds == "block_size" else m.grid[axis]) is not None:
        value = known(size, UNSIGNED)
    else:
        m.run.inputs[label := f"{variable}.{'xyz'[axis]}"] = origin = m.new_origin()
        value = derived(UNSIGNED, label, (), origin | BLOCK)
    m.values[variable, axis] = value
    return value


def in_shared_memory(m: Machine, node: ir.Variable, kind: Type, instance: object) -> Place:
    """Each `instance` of a template has its own."""
    is_dynamic, kind = "extern" in node.specifiers, as_array(kind)
    key = "extern" if is_dynamic else (node, instance)
    if key not in m.shared:
        size = m.dynamic_bytes if is_dynamic else m.sizes.stride(kind)
        m.shared[key] = array = Shared(node, node.name, kind, size, m.new_origin(), is_dynamic)
        m.run.arrays.append(array)
    address = Lanes(UNKNOWN, 0, None, 0, False, 0, None, (), m.shared[key])
    return Place(kind, address, node, node.type.volatile and not node.type.pointers)


def closure(m: Machine, node: ir.Function) -> Result:
    """What a lambda captures by value is copied now."""
    scope: Scope = m.scope.child()
    ways = {capture.name: capture for capture in node.captures}
    for word in sorted(node.words | ways.keys()) if not all(each.by_reference for each in node.captures) else ways:
        capture = ways.get(word) or ways.get("")
        if capture and capture.initial:
            result = m.locate(capture.initial)
            is_alias = capture.by_reference and isinstance(result, Place)
            place = result if is_alias and isinstance(result, Place) else m.memory.holding(word, m.read(result), node)
            scope.names[word] = Binding(word, place.type, node, place=place)
        elif capture and not capture.by_reference and word != "this":
            found = m.scope.local(word)
            if type(found) is Binding and found.type.kind != "array" and type(found.place.address.target) is not Shared:
                copy = m.memory.holding(word, m.memory.load(found.place), found.node)
                scope.names[word] = Binding(word, found.type, found.node, value=found.value, place=copy)
    return function_value(Overloads([node], scope))
