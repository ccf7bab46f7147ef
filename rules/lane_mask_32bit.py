"""A value with one bit per lane is cut to, or built with, fewer bits than the wave has lanes."""

from collections.abc import Iterator

from portlint.analysis import rewrites
from portlint.analysis.evidence import quoted
from portlint.analysis.facts import Facts
from portlint.analysis.lanes.masks import MaskCut, cuts, narrow_probes, narrow_shifts
from portlint.diagnostic import Effect, Finding, Fix, Label, Level, Rule, fix


def check(facts: Facts) -> Iterator[Finding]:
    for instance, found in facts.on_device(cuts):
        cut, lanes = found.cut, instance.wave
        message, advice = _wording(found, lanes)
        yield Finding(
            level=Level.ERROR,
            effect=Effect.BUILD if cut.name == "__ffs" else Effect.WRONG_RESULT,
            message=message,
            primary=Label(cut.site.node.span, f"lanes {cut.bits} to {lanes - 1} are lost here"),
            related=found.evidence,
            cause=found.typedef,
            calls=cut.site.calls,
            help=advice,
            fix=_fix(found),
        )
    for instance, shift in (*facts.on_device(narrow_shifts), *facts.on_device(narrow_probes)):
        yield Finding(
            level=Level.ERROR,
            effect=Effect.WRONG_RESULT,
            message=f"{quoted(shift.site.node)} shifts a {shift.bits}-bit value to a lane past {shift.bits - 1}",
            primary=Label(shift.site.node.span, f"undefined in lanes {shift.bits} to {instance.wave - 1}"),
            related=shift.evidence,
            calls=shift.site.calls,
            help="shift a 64-bit value, as in `1ull << lane`, and keep the result in 64 bits",
            fix=fix("Shift in 64 bits", rewrites.widened(shift.site), safe=False),
        )


def _wording(found: MaskCut, lanes: int) -> tuple[str, str]:
    cut = found.cut
    share = f"{cut.bits} of the {found.source}'s {lanes} lanes"
    if cut.how == "function":
        return f"`{cut.name}` takes only {share}", f"use `{cut.name}ll`"
    if cut.how == "comparison":
        return f"`0xffffffff` names only {share}", "use `__all_sync`, or compare with `__activemask()`"
    if cut.how in ("cast", "and"):
        return f"{quoted(cut.site.node)} keeps {share}", "keep all 64 bits, or first shift the caller's own half down"
    holder = f"the result of `{cut.name}`" if cut.how == "return" else f"`{cut.name}`"
    return f"{holder} keeps {share}", f"make {holder} 64 bits wide, and count its bits with `__popcll`"


def _fix(found: MaskCut) -> Fix | None:
    cut = found.cut
    if cut.how == "function":
        return fix("Count all 64 bits", rewrites.wide_count(cut.site), safe=True)
    return (
        fix(f"Widen `{cut.name}` and its uses", rewrites.widened(cut.site), safe=False)
        if cut.how == "variable"
        else None
    )


RULE = Rule("lane-mask-32bit", check)
