"""Code that builds on both platforms and means something else on HIP."""

from collections.abc import Iterator

from portlint.analysis.facts import Facts
from portlint.analysis.model.events import Extremum, LaunchBounds
from portlint.analysis.model.values import Value
from portlint.diagnostic import Effect, Finding, Label, Level, Rule


def check(facts: Facts) -> Iterator[Finding]:
    if not facts.target.amd:
        return
    for call in facts.on_host(Extremum):
        wide = next((argument.type for argument in call.arguments if _exceeds_int(argument)), None)
        if wide and facts.is_compiled_as_hip and not facts.imports(call.name, call.site.node):
            yield Finding(
                level=Level.WARNING,
                effect=Effect.WRONG_RESULT,
                message=f"`{call.name}` in host code cuts its `{wide.name}` arguments to `int`",
                primary=Label(call.site.node.span, f"HIP's host `{call.name}` takes only `int`"),
                help=f"write `std::{call.name}`",
            )
    bounds = [event for event in facts.compiled(LaunchBounds) if len(event.arguments) == 2]
    bounds = [
        event
        for event in bounds
        if event.site.node.span.path == facts.path
        and not facts.is_for_one_vendor(event.site.node)
        and not event.follows_platform
    ]
    if bounds:
        first, *others = sorted({event.site.node.span for event in bounds})
        yield Finding(
            level=Level.NOTE,
            effect=Effect.FRAGILE,
            message="the second argument of `__launch_bounds__` counts waves per SIMD, not blocks per SM,",
            primary=Label(first, "tuned for NVIDIA"),
            related=tuple(Label(span, "here too") for span in others[:10]),
            help="give AMD a value of its own; HIP's documentation converts with `blocks * threads / 32`",
        )


def _exceeds_int(argument: Value) -> bool:
    kind, const = argument.type, argument.const
    return kind.kind == "float" or (kind.kind == "int" and kind.bits > 32 and (const is None or abs(const) >> 31 != 0))


RULE = Rule("changed-meaning", check)
