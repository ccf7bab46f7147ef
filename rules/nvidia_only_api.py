"""A header, intrinsic or feature with no HIP counterpart is reached by an AMD target."""

from collections.abc import Iterator

from portlint.analysis.facts import Facts
from portlint.analysis.model.events import External, Launch, WaveOp
from portlint.diagnostic import Effect, Finding, Label, Level, Rule, Span
from portlint.knowledge.intrinsics import first_release
from portlint.knowledge.nvidia import Missing, missing_header, missing_name, missing_unless_half

_ATTRIBUTES = frozenset({"__cluster_dims__", "__grid_constant__", "__maxnreg__"})
_SPLIT_LAUNCH = Missing("a launch with spaces in its brackets", "write `<<<` and `>>>` without spaces")


def check(facts: Facts) -> Iterator[Finding]:
    if not facts.target.amd:
        return
    # One finding per feature and declaration: a tensor-core kernel names `wmma` on every line.
    uses: dict[tuple[object, Missing], list[tuple[str, Span, bool]]] = {}
    for owner, name, span, missing, is_certain in _uses(facts):
        if span.path == facts.path:
            uses.setdefault((owner, missing), []).append((name, span, is_certain))
    for (_, missing), places in uses.items():
        name, span, is_certain = min(places, key=lambda place: (not place[2], place[1]))
        yield Finding(
            level=Level.ERROR if is_certain else Level.WARNING,
            effect=Effect.BUILD,
            message=f"`{name}` ({missing.feature}) is not available",
            primary=Label(span, "HIP lacks this"),
            related=tuple(Label(other, "and this") for _, other, _ in places[:20]),
            help=missing.advice,
        )


def _uses(facts: Facts) -> Iterator[tuple[object, str, Span, Missing, bool]]:
    target, rocm = facts.target, facts.rocm
    for header, include in facts.includes():
        if (missing := missing_header(header, target, rocm)) and not facts.is_own_header(header):
            yield None, header, include.span, missing, True
    for word, span in facts.spelt(_ATTRIBUTES):
        if missing := missing_name(word, target, rocm):
            yield span, word, span, missing, True
    for use in facts.compiled(External):
        site, pointee = use.site, use.arguments[0].type.element if use.arguments else None
        missing = missing_name(use.name, target, rocm, facts.defines)
        if pointee and pointee.kind in ("int", "float", "vector") and "half" not in pointee.name:
            missing = missing or missing_unless_half(use.name, target, rocm)
        if missing:
            yield site.frame.function, use.name, site.node.span, missing, not site.may_be_discarded
    for call in (call for call in facts.compiled(WaveOp) if not facts.has_intrinsic(call.name)):
        major, minor = first_release(call.name)
        advice = f"use ROCm {major}.{minor} or later with the warp-sync builtins on, or define a shim for AMD"
        yield call.site.frame.function, call.name, call.site.node.span, Missing("masked warp intrinsics", advice), True
    for launch in (launch for launch in facts.on_host(Launch) if launch.has_split_brackets):
        yield launch.site.node, "<< <", launch.site.node.span, _SPLIT_LAUNCH, True


RULE = Rule("nvidia-only-api", check)
