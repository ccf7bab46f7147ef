"""The second look that `--deep` takes. It adds findings, and never changes or removes an ordinary one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from portlint.analysis.exact_roots import MOST_INSTANTIATIONS, ExactRoots
from portlint.diagnostic import Finding
from portlint.engine.result import Gap
from portlint.sources.span import Span


def additions(exact: Iterable[Finding], ordinary: list[Finding]) -> Iterator[Finding]:
    """Each finding is for one target. A fix is dropped, since other instantiations share the text that it edits."""
    known: dict[tuple[str, tuple[str, ...], Span], int] = {}
    for finding in ordinary:
        key = (finding.rule, finding.targets, finding.primary.span)
        known[key] = max(finding.level.severity, known.get(key, 0))
    for finding in exact:
        # With more known, the same fault may be placed elsewhere: at a launch, say, and not at an array.
        keys = ((finding.rule, finding.targets, label.span) for label in (finding.primary, *finding.related))
        if not any(known.get(key, -1) >= finding.level.severity for key in keys):
            yield replace(finding, fix=None)


def gaps_of(roots: ExactRoots) -> Iterator[Gap]:
    yield from (Gap("clang", *failure) for failure in roots.session.failures())
    for kernel in roots.over_budget:
        line = kernel.span.line if kernel.view.source is roots.source else 1
        yield Gap("analysis-budget", line, f"only {MOST_INSTANTIATIONS} instantiations of `{kernel.name}` were checked")
