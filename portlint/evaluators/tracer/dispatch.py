"""What a call expression calls: a type, one of the project's functions, an intrinsic, or something unknown."""

from __future__ import annotations

from collections.abc import Callable
from typing import final

from portlint.evaluators.tracer.accesses import Accesses
from portlint.evaluators.tracer.calls import Calls
from portlint.evaluators.tracer.control import Operand
from portlint.evaluators.tracer.events import External, Fence, Launch
from portlint.evaluators.tracer.formats import note_call
from portlint.evaluators.tracer.host import Host
from portlint.evaluators.tracer.memory import Memory
from portlint.evaluators.tracer.objects import Objects
from portlint.evaluators.tracer.processors import name_test
from portlint.evaluators.tracer.state import State, Walker
from portlint.evaluators.tracer.waves import Waves
from portlint.evaluators.tracer.written import Written
from portlint.knowledge.fp8 import CONVERTERS
from portlint.knowledge.intrinsics import COLLECTIVES, EXTENTS, INTRINSICS, Intrinsic, intrinsic_called
from portlint.knowledge.nvidia import trigger_words
from portlint.knowledge.ordering import FENCES
from portlint.program.flags import MASK, THREAD
from portlint.program.model import UNKNOWN, Field, Meaning, Overloads, Type, Value, Variable
from portlint.program.standard import extremum_of_list
from portlint.program.types import INT, builtin_type, is_same
from portlint.program.values import Aggregate, Function, Opaque, opaque
from portlint.syntax import ir

_EXTERNAL_TYPES = frozenset({"dim3", "atomic_ref", "integral_constant", *COLLECTIVES})
_TAKE_NUMBERS = frozenset({"shuffle", "ballot", "vote", "wave_sync", "bit_count"})
_ORDINARY_TYPES = ("int", "unsigned int", "uint32_t", "bool")

Model = Callable[[Intrinsic, ir.Call, list[Operand]], Value]


def models(waves: Waves, accesses: Accesses, host: Host) -> dict[str, Model]:
    """For each kind in the table of intrinsics."""
    return {
        "barrier": waves.barrier, "block_vote": waves.barrier, "wave_sync": waves.wave_sync, "shuffle": waves.shuffle,
        "ballot": waves.ballot, "vote": waves.vote, "permute": waves.permute, "first_lane": waves.first_lane,
        "lane_index": waves.lane_index, "wave_size": waves.wave_size, "bit_count": waves.bit_count,
        "group": waves.group, "group_sync": waves.group_sync,
        "atomic": accesses.atomic, "compare_exchange": accesses.compare_exchange, "atomic_load": accesses.atomic_load,
        "cached_load": accesses.cached_load, "copy": accesses.copy, "per_thread": accesses.per_thread,
        "extremum": host.extremum, "identity": host.identity, "trap": host.trap, "assertion": host.assertion,
        "processor_test": host.processor_test, "launch_by_call": host.launch_by_call, "opt_in": host.opt_in,
        "device_query": host.device_query, "capability_query": host.capability_query,
    }  # fmt: skip


@final
class Dispatch:
    __slots__ = (
        "_accesses",
        "_calls",
        "_host",
        "_memory",
        "_models",
        "_objects",
        "_state",
        "_walker",
        "_waves",
        "_written",
    )

    def __init__(
        self,
        state: State,
        walker: Walker,
        memory: Memory,
        written: Written,
        calls: Calls,
        objects: Objects,
        intrinsics: tuple[Waves, Accesses, Host],
    ) -> None:
        self._state = state
        self._walker = walker
        self._memory = memory
        self._written = written
        self._calls = calls
        self._objects = objects
        self._waves, self._accesses, self._host = intrinsics
        self._models = models(*intrinsics)

    def call(self, node: ir.Call) -> Value:
        callee = node.callee
        if type(callee) is ir.Name:
            result = self._call_name(callee, node)
            if callee.name in EXTENTS and result.flags & THREAD and (callee.arguments or type(result.bare) is Opaque):
                return opaque(node, (), result.type)
            return result
        if type(callee) is ir.Member:
            return self._call_member(callee, node)
        return self._call_value(self._walker.evaluate(callee), node)

    def _call_member(self, callee: ir.Member, node: ir.Call) -> Value:
        owner = self._walker.evaluate(callee.owner) if callee.arrow else self._walker.address(callee.owner)
        name, kind = callee.name, owner.type.element or UNKNOWN
        if self._state.resolver.records.field(kind, name):
            return self._call_value(self._memory.load(self._memory.member_address(owner, name, callee), callee), node)
        operands = self._calls.operands(node.arguments)
        launches = len(self._state.trace.of(Launch))
        result = self._calls.call_method(owner, name, self._written.arguments(callee.arguments), node, operands)
        if result and len(operands) > 2 and type(found := self._state.resolver.member(kind, name)) is Overloads:
            self._host.launch_by_wrapper(found.functions[0], node, operands, launches)
        if result is None and kind.kind == "external":
            result = self._accesses.atomic_method(owner, name, node, operands)
            result = result or self._waves.library_method(owner, name, node, operands)
        return result or self._call_unknown(name, node, operands, owner)

    def _call_value(self, callee: Value, node: ir.Call) -> Value:
        calls, function = self._calls, callee.bare
        if type(function) is not Function:
            result = calls.call_operator(callee, "operator()", node, node.arguments)
            return result or self._call_unknown(
                "", node, calls.operands(node.arguments), self._memory.temporary(callee, node)
            )
        operands = calls.operands(node.arguments)
        chosen = calls.callee(function.overloads, function.given, operands)
        return calls.invoke(chosen, node, operands) if chosen else self._call_unknown("", node, operands, None)

    def _call_name(self, name: ir.Name, node: ir.Call) -> Value:
        word, state, calls, resolver = name.name, self._state, self._calls, self._state.resolver
        if builtin_type(word):
            return self._objects.construct(resolver.type_of(name, state.scope), node, node.arguments)
        intrinsic, viewpoint, operands = INTRINSICS.get(word), state.viewpoint, None
        may_be_idle = intrinsic is None and word in viewpoint.declared and state.scope.local(word) is None
        idle = viewpoint.relevance.idle(word) if may_be_idle else None
        if idle and not (name.scope and resolver.type_of(name.scope, state.scope).scope):
            operands = calls.operands(node.arguments)
            if calls.following.stays_idle(idle, operands):
                return calls.call_idle(idle, node, operands)
        # A project's atomics only add types.
        found = None if intrinsic and intrinsic.kind == "atomic" else resolver.lookup(name, state.scope)
        if isinstance(found, (Variable, Value, Field)):
            return self._call_value(self._walker.evaluate(name), node)
        if isinstance(found, Type) and found.kind == "external" and found.name == word and not found.aliases:
            name, found = _as_imported(name, found), None
        if found is None and word in _EXTERNAL_TYPES:
            return self._objects.construct(self._written.type_of(name), node, node.arguments)
        self._written.note_parts(name)
        if isinstance(found, Type) and not (name.scope and found.kind in ("template", "unknown")):
            return self._objects.construct(found, node, node.arguments)
        return self._call_function(name, found, node, calls.operands(node.arguments) if operands is None else operands)

    def _call_function(self, name: ir.Name, found: Meaning | None, node: ir.Call, operands: list[Operand]) -> Value:
        word, state = name.name, self._state
        intrinsic = intrinsic_called(word, name.scope.name if name.scope else "")
        if isinstance(found, Overloads):
            callee = self._calls.callee(found, state.resolver.arguments(name.arguments, state.scope), operands)
            if callee and (intrinsic is None or self._replaces_builtin(callee.function, operands)):
                launches = len(state.trace.of(Launch))
                result = self._calls.invoke(callee, node, operands, state.this(node) if callee.takes_this else None)
                self._host.launch_by_wrapper(callee.function, node, operands, launches)
                return result
        elif found is None and (word.startswith("__builtin_amdgcn_") or word in trigger_words()):
            path = (*(state.resolver.type_of(name.scope, state.scope).path if name.scope else ()), word)
            state.record(External(state.site(name), "::".join(path), [operand.value for operand in operands]))
        if found is None and (known := self._call_library(name, intrinsic, node, operands)):
            return known
        if intrinsic and not isinstance(found, Type):
            for operand in operands if intrinsic.kind in _TAKE_NUMBERS else ():
                if operand.value.type.kind == "record":
                    operand.value = self._walker.converted(operand.value, INT, operand.node)
            return self._models[intrinsic.kind](intrinsic, node, operands)
        result = self._call_unknown(word, node, operands, None)
        if word in FENCES:
            state.record(Fence(state.site(node)))
        elif word in CONVERTERS:
            result.type = UNKNOWN  # not that of its first argument
            note_call(state, word, node, [operand.value for operand in operands], result)
        return result

    def _call_library(
        self, name: ir.Name, intrinsic: Intrinsic | None, node: ir.Call, operands: list[Operand]
    ) -> Value | None:
        """The functions that only put values together, or pick one of them."""
        word, first = name.name, operands[0].value.bare if operands else None
        if word in ("make_pair", "make_tuple") and len(operands) > 1:
            return self._objects.tuple_of(UNKNOWN, node, operands)
        if word == "get" and type(first) is Aggregate and first.type.kind != "record" and name.arguments:
            index, items = self._state.resolver.constant(name.arguments[0], self._state.scope).const, first.args[1:]
            return items[index] if index is not None and 0 <= index < len(items) else None
        if intrinsic and intrinsic.kind == "extremum" and first and len(operands) == 1:
            return extremum_of_list(intrinsic.operation, first, node)
        if word.startswith("make_") and (vector := builtin_type(word[5:])) and vector.element:
            for operand in (operand for operand in operands if operand.value.flags & MASK):
                self._memory.convert(operand.value, vector.element, operand.node, "store", word)
        return None

    def _call_unknown(self, name: str, node: ir.Call, operands: list[Operand], this: Value | None) -> Value:
        if answer := name_test(self._state, name, [operand.value for operand in operands], node):
            return answer
        result = self._calls.call_unknown(name, node, operands, this)
        self._host.launch_through(name, node, operands)
        return result

    def _replaces_builtin(self, function: ir.Function, operands: list[Operand]) -> bool:
        """As opposed to adding an overload for another type."""
        if function.lower_body is None or any(frame.function is function for frame in self._state.frame.chain()):
            return False
        pairs = zip(function.parameters, operands, strict=False)
        return not any(
            "mask" not in each.name.lower() and _is_for_another(each.type, o.value.type) for each, o in pairs
        )


def _is_for_another(wanted: ir.TypeRef, given: Type) -> bool:
    base = wanted.base
    if given.kind not in ("int", "float") or not isinstance(base, ir.Name) or base.name in _ORDINARY_TYPES:
        return False
    kind = builtin_type(base.name)
    return bool(wanted.pointers) or (kind is not None and is_same(kind, given) is False)


def _as_imported(name: ir.Name, declared: Type) -> ir.Name:
    """With the scope that a `using` gave to it."""
    scope = None
    for part in declared.path[:-1]:
        scope = ir.Name(name.view, name.start, name.end, part, scope)
    return ir.Name(name.view, name.start, name.end, name.name, scope, name.arguments)
