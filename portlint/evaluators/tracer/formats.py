"""Notes where numbers become FP8, and where FP8 becomes numbers."""

from __future__ import annotations

from portlint.evaluators.tracer.events import Fp8Conversion
from portlint.evaluators.tracer.state import State
from portlint.knowledge.fp8 import CONVERTERS, FORMATS, Format, converter_in
from portlint.program.model import Type, Value
from portlint.program.values import Opaque, is_operation
from portlint.syntax import ir


def note_cast(state: State, value: Value, result: Value, kind: Type, node: ir.Node) -> None:
    source = value.type
    if kind.name in FORMATS and _packs_several(value):
        _record(state, value.node or node, _format_of(state, kind.name, node), True, list(value.args), result)
    elif kind.name in FORMATS and _is_a_number(value, node):
        _record(state, node, _format_of(state, kind.name, node), True, [value], result)
    elif source.name in FORMATS and kind.name not in FORMATS and kind.kind in ("float", "vector"):
        _record(state, node, _format_of(state, source.name, node), False, [value], result)
    elif kind.kind == "template" and source.kind in ("float", "unknown") and state.viewpoint.device:
        state.observe(Fp8Conversion(state.site(node), kind.name, True, [value], result, False))


def note_call(state: State, name: str, node: ir.Node, arguments: list[Value], result: Value) -> None:
    encodes, operands, known = CONVERTERS[name]
    if known is None and arguments and isinstance(named := arguments[-1].bare.node, ir.Name):
        owner = state.resolver.type_of(named.scope, state.scope).name if named.scope else ""  # `T::__default_interpret`
        known = FORMATS.get(named.name) or _format_of(state, owner, node)
    if known:
        state.record(Fp8Conversion(state.site(node), known, encodes, arguments[:operands], result, False))


def note_assembly(state: State, template: str, node: ir.Node, inputs: list[Value], result: Value) -> None:
    """Any input may reach the conversion, as the bounds of a clamp before it do."""
    if "8" in template and (found := converter_in(template)) and found.format:
        state.record(Fp8Conversion(state.site(node), found.format, found.encodes, inputs, result, False))


def _is_a_number(value: Value, node: ir.Node) -> bool:
    """As opposed to bytes that are only moved."""
    if is_operation(value.bare, "*", "/", "+", "-", "min", "max"):
        is_encoded = value.type.name in FORMATS and value.bare.type.name not in FORMATS
        return value.type.kind != "int" and not is_encoded
    is_explicit = isinstance(node, (ir.Call, ir.Cast, ir.Braces))
    is_computed = value.type.kind in ("float", "vector") or (is_explicit and value.type.kind != "int")
    return is_computed and value.type.name not in FORMATS


def _packs_several(value: Value) -> bool:
    """It is made by a constructor of two or four numbers."""
    callee = value.node.callee if isinstance(value.node, ir.Call) else None
    names = {value.type.name, *[alias.name for alias in value.type.aliases]}
    is_constructed = isinstance(value.node, ir.Braces) or (isinstance(callee, ir.Name) and callee.name in names)
    return type(value) is Opaque and len(value.args) > 1 and value.type.bits > 8 and is_constructed


def _record(state: State, node: ir.Node, known: Format | None, encodes: bool, data: list[Value], result: Value) -> None:
    if known:
        state.record(Fp8Conversion(state.site(node), known, encodes, data, result, True))


def _format_of(state: State, name: str, node: ir.Node) -> Format | None:
    """A port may give one vendor's name to the other's type, or to a class of its own."""
    declared = state.resolver.lookup(ir.Name(node.view, node.start, node.end, name), state.scope) if name else None
    if isinstance(declared, Type):
        return FORMATS.get(declared.name) if declared.kind != "record" else None
    return FORMATS.get(name)
