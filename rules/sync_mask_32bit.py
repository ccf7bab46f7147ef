"""The mask of a `*_sync` call has 32 bits, or names only the lanes that 32 bits can."""

from collections.abc import Iterator

from portlint.analysis import rewrites
from portlint.analysis.facts import Facts
from portlint.analysis.lanes.columns import describe
from portlint.analysis.lanes.masks import SyncMask, sync_masks
from portlint.diagnostic import Effect, Finding, Fix, Label, Level, Rule, fix

_ADVICE = "use a mask type that has 64 bits on AMD, and name exactly the lanes that make the call"


def check(facts: Facts) -> Iterator[Finding]:
    if not facts.target.amd:
        return
    for _, mask in facts.on_device(sync_masks):
        call = mask.call
        if not facts.has_intrinsic(call.name):
            continue
        if 0 < mask.bits < 64:
            level, effect = Level.ERROR, Effect.BUILD
            message, remark = (
                f"HIP rejects the {mask.bits}-bit mask of `{call.name}`",
                "a mask must have 64 bits, on 32 lanes too",
            )
        elif mask.left_out and mask.left_out[0] >= 32:
            level, effect = Level.ERROR if mask.is_certain else Level.WARNING, Effect.WRONG_RESULT
            message, remark = (
                f"the mask of `{call.name}` leaves out {describe(mask.left_out)}",
                "those lanes make the call too",
            )
        else:
            continue
        yield Finding(
            level=level,
            effect=effect,
            message=message,
            primary=Label(mask.node.span, remark),
            related=mask.origin.labels,
            cause=mask.origin.cause,
            calls=call.site.calls,
            help="call `__syncwarp()` without a mask" if call.kind == "sync" and mask.is_full else _ADVICE,
            fix=_fix(mask) if mask.is_full else None,
        )


def _fix(mask: SyncMask) -> Fix | None:
    if mask.call.kind == "sync":
        return fix("Drop the mask", rewrites.without_mask(mask.call), safe=True)
    edits = rewrites.replaced(mask.node, rewrites.FULL_MASK) if mask.whole_waves and not mask.origin.name else ()
    return fix("Name every lane of the wave", edits, safe=False)


RULE = Rule("sync-mask-32bit", check)
