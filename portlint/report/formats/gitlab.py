"""A GitLab Code Quality report."""

import json

from portlint.report.model import Entry, Report
from portlint.report.wording import harmless

_SEVERITIES = {"error": "critical", "warning": "major", "note": "info"}


def render(report: Report) -> str:
    return json.dumps([_issue(report, entry) for entry in report.entries], indent=2) + "\n"


def _issue(report: Report, entry: Entry) -> dict[str, object]:
    finding = entry.finding
    span = finding.primary.span
    return {
        "description": harmless(f"{finding.headline} [{finding.rule}]"),
        "check_name": finding.rule,
        "fingerprint": entry.fingerprint,
        "severity": _SEVERITIES[finding.level],
        "location": {"path": report.repository_path(span.path), "lines": {"begin": span.line}},
    }
