"""The built-in functions of device code: barriers, shuffles, votes, atomics, groups and library collectives."""

from __future__ import annotations

import re
from typing import Any

from portlint.analysis.model import values
from portlint.analysis.model.control import Escape
from portlint.analysis.model.events import Access, Assembly, Narrowing, Sync, SyncReach, WaveOp
from portlint.analysis.model.types import INT, UNKNOWN, UNSIGNED, UNSIGNED_LONG, Type
from portlint.analysis.model.values import (
    DATA,
    EXCHANGE,
    INDIRECT,
    MASK,
    POLL,
    RUNTIME,
    THREAD,
    UNDEFINED,
    WAVE,
    Value,
    flags_of,
    opaque,
)
from portlint.analysis.shims import dropped_mask_expression, mask_parameter
from portlint.analysis.tracing.calls import Calls
from portlint.analysis.tracing.overloads import Operand
from portlint.knowledge.intrinsics import ATOMIC_METHODS, COLLECTIVES, FUNCTIONS
from portlint.syntax import ir

_GROUP_TYPES = {"this_thread_block": "thread_block", "this_grid": "grid_group", "coalesced_threads": "coalesced_group"}
_GROUP_REACH: dict[str, SyncReach] = {"thread_block": "block", "grid_group": "grid"}
_GROUP_NAMES = frozenset({*_GROUP_TYPES.values(), "thread_block_tile", "thread_group"})
_BLOCK_BARRIER = re.compile(r"\b(?:bar|barrier)(?:\.cta)?\.sync(?:\.aligned)?\s+0\s*;|\bs_barrier\b(?!_)")
_MAY_SYNCHRONISE = re.compile(r"bar|wait|fence")
_THREAD_REGISTER = re.compile(r"%(laneid|tid|warpid|lanemask)")


class Waves(Calls):
    def barrier(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        self.record(Sync(self.site(node), "block", name))
        return Value("block_vote", (), node, INT, DATA | RUNTIME)

    block_vote = barrier

    def _wave_op(
        self, name: str, kind: Any, node: ir.Call, operands: list[Operand], result_type: Type | None
    ) -> WaveOp:
        masked = bool(operands) and (name.endswith("_sync") or name == "__syncwarp")
        arguments = [operand.value for operand in operands[masked:]]
        mask, mask_node = (operands[0].value, operands[0].node) if masked else (None, None)
        op = kind if kind in ("ballot", "vote") else "shuffle"
        flags = flags_of(arguments) & INDIRECT | THREAD | DATA | EXCHANGE | RUNTIME
        result = Value(op, arguments, node, result_type or (arguments[0].type if arguments else UNKNOWN), flags)
        result.info = event = WaveOp(self.site(node), name, kind, arguments, mask, mask_node, result)
        if not masked and kind in ("ballot", "vote"):
            event.dropped_mask = self._dropped_mask(node)
        self.record(event)
        return event

    def _dropped_mask(self, node: ir.Call) -> Value | None:
        if expression := dropped_mask_expression(node, self.viewpoint):
            return self.evaluate(expression)
        parameter = mask_parameter(self.frame.function) if self.frame.function and self.frame.call else None
        return self.name(ir.Name(node.view, node.start, node.end, parameter.name)) if parameter else None

    def wave_sync(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        self.record(Sync(self.site(node), "wave", name))
        return self._wave_op(name, "sync", node, operands, UNKNOWN).result

    def shuffle(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        kind = name.removeprefix("__shfl").removesuffix("_sync").strip("_") or "index"
        event = self._wave_op(name, kind, node, operands, None)
        event.width = event.arguments[2] if len(event.arguments) > 2 else None
        event.result.flags |= flags_of(event.arguments[:1]) & MASK
        return event.result

    def ballot(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        result = self._wave_op(name, "ballot", node, operands, UNSIGNED_LONG if self.viewpoint.amd else UNSIGNED).result
        result.flags |= MASK
        return result

    def vote(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        return self._wave_op(name, "vote", node, operands, None if "reduce" in name else INT).result

    def first_lane(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        arguments = [operand.value for operand in operands]
        return Value("first_lane", arguments, node, INT, flags_of(arguments) & (INDIRECT | WAVE))

    def lane_index(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        return self.lane(node)

    def wave_size(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        return self.wave_width(node, RUNTIME)

    def bit_count(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        argument, bits = operands[0].value if operands else UNDEFINED, 64 if name.endswith("ll") else 32
        if argument.flags & MASK and argument.type.bits > bits:
            self.record(Narrowing(self.site(node), argument, bits, "function", name, UNSIGNED))
        flags = argument.flags & INDIRECT | DATA
        if "brev" in name:
            return Value("opaque", (argument,), node, UNSIGNED_LONG if bits == 64 else UNSIGNED, flags)
        return Value("bits", (argument,), node, INT, flags, None, (name, bits))

    def atomic(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        arguments = [operand.value for operand in operands] or [UNDEFINED]
        kind = arguments[0].type.element or UNKNOWN
        stored = self.convert(arguments[-1 if "CAS" in name else min(1, len(arguments) - 1)], kind, node, "store", name)
        result = Value("atomic", arguments, node, kind, flags_of(arguments) & INDIRECT | THREAD | DATA | POLL | RUNTIME)
        result.info = event = Access(self.site(node), arguments[0], stored, name, result)
        self.record(event)
        return result

    def compare_exchange(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        """`atomicCAS` in C++'s dress: what it finds goes to the second argument, and success is its result."""
        if len(operands) < 3:
            return opaque(node)
        expected = self.load(operands[1].value, node)
        found = self.atomic("atomicCAS", node, [operands[0], Operand(node, expected, None), operands[2]])
        self.store(operands[1].value, found, node)
        return values.binary("==", found, expected, node)

    def _atomic_method(self, owner: Value, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        held = self.load(owner, node).bare
        address = held.info if held.op == "opaque" and isinstance(held.info, Value) else owner
        function = ATOMIC_METHODS[name]
        if name.startswith("compare") and operands:
            operands = [Operand(node, self.place(operands[0]), None), *operands[1:]]
        result: Value = getattr(self, FUNCTIONS[function])(function, node, [Operand(node, address, None), *operands])
        return result

    def permute(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        """A shuffle by byte address. The form `(lane ^ distance) * 4` is a step of a butterfly."""
        arguments = [operand.value for operand in operands]
        address = arguments[0].bare if len(arguments) == 2 else UNDEFINED
        lane = next((side.bare for side in address.args if side.const is None), UNDEFINED)
        if address.op not in ("*", "<<") or lane.op != "^":
            return Value("collective", arguments, node, INT, flags_of(arguments) & INDIRECT | THREAD | DATA)
        event = self._wave_op(name, "xor", node, [operands[1], Operand(node, lane.args[1], None)], None)
        event.width = self.wave_width(node)
        return event.result

    def atomic_load(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        address = operands[0].value if operands else UNDEFINED
        kind = Type("pointer", bits=64, element=address.type.element, volatile=True)
        return self.load(Value("cast", (address,), node, kind, address.flags, None, None, address.root), node)

    def cached_load(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        return self.load(operands[0].value if operands else UNDEFINED, node)

    def copy(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        if len(operands) > 1:
            self.clobber(operands[0].value, [self.load(operands[1].value, node)], node)
        return opaque(node)

    def per_thread(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        return Value("per_thread", (), node, UNKNOWN, THREAD | DATA)

    def group(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        given = self.template_arguments(node.callee.arguments) if isinstance(node.callee, ir.Name) else []
        kind = _GROUP_TYPES.get(name, "thread_block_tile")
        sizes = (*given, *(operand.value for operand in operands[1:]))
        tile = Value("opaque", (), node, Type("external", kind, arguments=sizes), DATA)
        if sizes and isinstance(size := sizes[0], Value) and size.const == 64 and self.viewpoint.amd:
            self.record(WaveOp(self.site(node), name, "collective", [], None, None, tile, size))
        return tile

    def group_sync(self, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        reach: SyncReach = _GROUP_REACH.get(operands[0].value.type.name, "wave") if operands else "unknown"
        self.record(Sync(self.site(node), reach, name))
        return UNDEFINED

    def library_method(self, owner: Value, name: str, node: ir.Call, operands: list[Operand]) -> Value | None:
        """A method of a cooperative group or of a CUB, hipCUB or rocPRIM class."""
        kind = owner.type.element or UNKNOWN
        if kind.kind != "external":
            return None
        if kind.name.startswith("atomic") and name in ATOMIC_METHODS:
            return self._atomic_method(owner, name, node, operands)
        if kind.name in _GROUP_NAMES:
            return self._group_method(kind, name, node, operands)
        reach = COLLECTIVES.get(kind.name)
        if reach is None:
            return None
        arguments = [operand.value for operand in operands]
        result = Value("collective", arguments, node, UNKNOWN, flags_of(arguments) & INDIRECT | THREAD | DATA | RUNTIME)
        self.record(Sync(self.site(node), "block" if reach == "block" else "wave", f"{kind.name}::{name}"))
        if reach == "wave":
            result.flags |= EXCHANGE
            result.info = event = WaveOp(self.site(node), kind.name, "collective", arguments, None, None, result)
            width = kind.arguments[1] if len(kind.arguments) > 1 else None
            event.storage = self.load(owner, node)
            event.width = width if isinstance(width, Value) else opaque(node) if width else None
            self.record(event)
        # A scan's total is the same in all threads, and which argument receives it cannot be told from its name.
        for position, operand in enumerate(operands[1:3]):
            if isinstance(operand.node, ir.Name) and ("scan" in kind.name.lower() or "reduce" in kind.name):
                self.clobber(self.place(operand), [] if position else [result], node)
        return result

    def _group_method(self, kind: Type, name: str, node: ir.Call, operands: list[Operand]) -> Value:
        size = kind.arguments[0] if kind.arguments and isinstance(kind.arguments[0], Value) else None
        is_block, arguments = kind.name == "thread_block", [operand.value for operand in operands]
        if name == "sync":
            self.record(Sync(self.site(node), _GROUP_REACH.get(kind.name, "wave"), f"{kind.name}::sync"))
        elif name in ("thread_rank", "meta_group_rank") and (is_block or size):
            rank = self._thread_rank(node)
            return values.binary("%" if name == "thread_rank" else "/", rank, size, node) if size else rank
        elif name in ("size", "num_threads") and size:
            return size
        elif name in ("thread_index", "group_index", "group_dim"):
            coordinates = {"thread_index": "threadIdx", "group_index": "blockIdx", "group_dim": "blockDim"}[name]
            return self.builtin_name(ir.Name(node.view, node.start, node.end, coordinates))
        elif name in ("ballot", "match_any") and (kind.name == "coalesced_group" or (size and size.const == 64)):
            # Smaller tiles shift their ballot down, so 32 bits hold it.
            result = self.ballot(name, node, operands)
            result.info.width = size or self.wave_width(node)
            return result
        elif name.startswith(("shfl", "any", "all", "ballot", "match", "thread_rank", "meta_group_rank")):
            return Value("collective", arguments, node, UNKNOWN, flags_of(arguments) & INDIRECT | THREAD | DATA)
        return opaque(node)

    def _thread_rank(self, node: ir.Node) -> Value:
        return Value("thread", (), node, UNSIGNED, THREAD, None, None)

    def assembly(self, node: ir.Asm) -> Value:
        template = node.template or ""
        is_a_fence = node.template is not None and not template.strip()
        self.record(Assembly(self.site(node), template, node.constraints, is_a_fence))
        pairs = list(zip(node.constraints, node.operands, strict=False))
        inputs = [self.evaluate(operand) for constraint, operand in pairs if not constraint.startswith("=")]
        result = opaque(node, inputs)
        if register := _THREAD_REGISTER.search(template):
            result = (
                self.lane(node) if register[1] == "laneid" else Value("per_thread", (), node, UNKNOWN, THREAD | DATA)
            )
        elif inputs and re.match(r"\s*ld\.(volatile|acquire|relaxed)", template):
            kind = Type("pointer", bits=64, volatile=True)
            result = self.load(Value("cast", inputs[:1], node, kind, inputs[0].flags, None, None, inputs[0].root), node)
        for constraint, operand in pairs:
            if constraint.startswith(("=", "+")):
                self.store(self.address(operand), result, node)
        if barrier := _BLOCK_BARRIER.search(template):
            self.record(Sync(self.site(node), "block", barrier[0].split()[0]))
        elif _MAY_SYNCHRONISE.search(template):
            self.record(Sync(self.site(node), "unknown", "asm"))
        elif template.strip() in ("trap;", "exit;"):
            self.add_escapes([Escape("exit", node)] if "exit" in template else [])
            self.alive = False
        return result
