"""An outcome as JSON data, and back. Named tuples are written as lists."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from portlint.diagnostic import Edit, Effect, Finding, Fix, Label, Level, Span
from portlint.engine.result import Gap
from portlint.findings.identity import Identified, Identity
from portlint.findings.suppression import Remark
from portlint.scan.job import Outcome
from portlint.sources.project import Question

_FINDING_FIELDS = [field.name for field in fields(Finding)]


def outcome_as_data(outcome: Outcome) -> list[Any]:
    findings = [({name: getattr(found, name) for name in _FINDING_FIELDS}, known) for found, known in outcome.findings]
    return [findings, outcome.gaps, outcome.suppressed, outcome.mistakes, outcome.unused, outcome.holds_gpu_code]


def outcome_from(data: list[Any], answers: Mapping[Question, str]) -> Outcome:
    findings, gaps, suppressed, mistakes, unused, holds_gpu_code = data
    return Outcome(
        findings=tuple(Identified(_finding(finding), _identity(*identity)) for finding, identity in findings),
        gaps=tuple(Gap(*gap) for gap in gaps),
        suppressed=suppressed,
        mistakes=tuple(Remark(*remark) for remark in mistakes),
        unused=tuple(Remark(*remark) for remark in unused),
        holds_gpu_code=holds_gpu_code,
        answers=answers,
    )


def _identity(rule: str, scope: str, code: str, near: str, level: str) -> Identity:
    return Identity(rule, scope, code, near, Level(level))


def _label(data: list[Any]) -> Label:
    return Label(Span(*data[0]), data[1])


def _fix(title: str, edits: list[Any], safe: bool) -> Fix:
    return Fix(title, tuple(Edit(Span(*span), text) for span, text in edits), safe)


def _finding(data: dict[str, Any]) -> Finding:
    values: dict[str, Any] = {name: tuple(value) if type(value) is list else value for name, value in data.items()}
    values |= {name: tuple(map(_label, data[name])) for name in ("related", "flow", "calls")}
    values |= {name: data[name] and _label(data[name]) for name in ("primary", "cause")}
    values |= {
        "level": Level(data["level"]),
        "effect": Effect(data["effect"]),
        "fix": data["fix"] and _fix(*data["fix"]),
    }
    return Finding(**values)
