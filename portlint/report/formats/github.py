"""Workflow commands, which GitHub Actions turns into annotations."""

from portlint.diagnostic import Finding
from portlint.report.evidence import first_line, severity
from portlint.report.model import Report
from portlint.report.wording import harmless

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_MAX_MESSAGE = 4096
_DATA_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY_ESCAPES = _DATA_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report) -> str:
    """The worst come first, since only the first few become annotations."""
    return "".join(_annotation(report, finding) for finding in sorted(report.findings, key=severity, reverse=True))


def _annotation(report: Report, finding: Finding) -> str:
    span = first_line(report, finding.primary.span)
    path = report.repository_path(span.path)
    properties = {
        "file": harmless(path),
        "line": span.line,
        "endLine": span.end_line,
        "col": span.column,
        "endColumn": span.end_column,
        "title": f"portlint ({finding.rule})",
    }
    listed = ",".join(f"{key}={str(value).translate(_PROPERTY_ESCAPES)}" for key, value in properties.items())
    # The place is repeated for those that are only read in the log.
    rows = [f"{path}:{span.line}:{span.column}: {finding.headline}", f"help: {finding.help}"]
    message = "\n".join(map(harmless, rows))[:_MAX_MESSAGE]
    return f"::{_COMMANDS[finding.level]} {listed}::{message.translate(_DATA_ESCAPES)}\n"
