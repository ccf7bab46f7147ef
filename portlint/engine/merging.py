"""From each target's findings to one list, located in the scanned file."""

from collections.abc import Iterable
from dataclasses import replace

from portlint.diagnostic import Finding, Label, Level

_MOST_RELATED = 100
_MOST_JOINED = 12


def anchored(finding: Finding, path: str) -> Finding | None:
    """A fault in a header is the header's to report, unless something in the scanned file brings it about."""
    if finding.primary.span.path == path:
        return finding
    own = [
        label for label in (*filter(None, [finding.cause]), *finding.related, *finding.flow) if label.span.path == path
    ]
    if not own:
        return None
    place = next((call for call in finding.calls if call.span.path == path), own[0])
    return replace(finding, primary=place, related=(finding.primary, *finding.related), fix=None)


def merged(findings: Iterable[Finding], target_order: list[str]) -> list[Finding]:
    """One finding per rule, place and message. A target that a graver finding at that place names is not repeated."""
    alike: dict[tuple[object, ...], Finding] = {}
    for finding in findings:
        key = (finding.rule, finding.primary.span, finding.message, finding.level)
        first = alike.setdefault(key, finding)
        if first is not finding:
            alike[key] = _joined(first, finding)
    kept: list[Finding] = []
    covered: dict[tuple[object, ...], set[str]] = {}
    for finding in sorted(alike.values(), key=lambda f: (-f.level.severity, len(f.guesses), f.primary.span)):
        # A note is given once per cause.
        place = finding.cause.span if finding.cause and finding.level is Level.NOTE else finding.primary.span
        keys = [(finding.rule, place), (finding.rule, finding.primary.span)]
        targets = [
            name
            for name in target_order
            if name in finding.targets and not any(name in covered.get(at, ()) for at in keys)
        ]
        for place_key in keys if targets else ():
            covered.setdefault(place_key, set()).update(targets)
        if targets:
            kept.append(replace(finding, targets=tuple(targets), related=_tidy(finding)))
    return sorted(kept, key=lambda finding: (finding.primary.span, finding.rule, finding.message))


def _joined(first: Finding, other: Finding) -> Finding:
    """The same fault on another target, or reached from another caller."""
    fix = first.fix if first.fix == other.fix else None  # it has to be right wherever the finding holds
    known = {label.span for label in first.related}
    news = [label for label in other.related if label.span not in known] if len(known) < _MOST_JOINED else []
    return replace(first, targets=tuple({*first.targets, *other.targets}), related=(*first.related, *news), fix=fix)


def _tidy(finding: Finding) -> tuple[Label, ...]:
    """Every place that the finding names, once each."""
    labels: dict[object, Label] = {}
    for label in (*finding.related, *filter(None, [finding.cause]), *finding.flow, *finding.calls):
        if label.span != finding.primary.span and not label.span.path.startswith("<"):
            labels.setdefault(label.span, label)
    return tuple(labels.values())[:_MOST_RELATED]
