import json
import os
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import pytest
from jsonschema import Draft4Validator, FormatChecker
from report_samples import FINDINGS, HOSTILE_NAME, ROOT, finding, hostile_report, report_of, sample_report
from sarif_pydantic import Sarif

from portlint.diagnostic import Label, Level, Span
from portlint.engine.catalogue import rule_names
from portlint.report import format_warnings, render
from portlint.report.formats import sarif

SCHEMA = os.environ.get("PORTLINT_SARIF_SCHEMA")  # the path of OASIS's sarif-schema-2.1.0.json, for the full check
REPORTS = {
    "sample": sample_report(),
    "hostile": hostile_report(),
    "empty": report_of([], rules=rule_names()),
    "rule-without-page": report_of([replace(FINDINGS[0], rule="of-the-scanner")]),
}


def run_of(report):
    log = json.loads(render("sarif", report))
    Sarif.model_validate(log)
    if SCHEMA:
        Draft4Validator(json.loads(Path(SCHEMA).read_bytes()), format_checker=FormatChecker()).validate(log)
    assert log["$schema"] and log["version"] == "2.1.0"
    (run,) = log["runs"]
    return run


def place(location):
    physical = location["physicalLocation"]
    return physical["artifactLocation"]["uri"], physical["region"]["startLine"]


def lines_of(path, count):
    return tuple(Label(Span(path, line, 1, line, 2), "step") for line in range(1, count + 1))


@pytest.mark.parametrize("report", REPORTS.values(), ids=list(REPORTS))
def test_has_all_that_github_requires(report):
    run = run_of(report)
    rules = run["tool"]["driver"]["rules"]
    assert run["tool"]["driver"]["name"] == "portlint"
    assert run["columnKind"] == "unicodeCodePoints"
    assert "automationDetails" not in run
    for rule in rules:
        assert 0 < len(rule["shortDescription"]["text"]) <= 1024
        assert 0 < len(rule["fullDescription"]["text"]) <= 1024
        assert rule["help"]["text"]
    assert len(run["results"]) == len(report.entries)
    for result in run["results"]:
        assert rules[result["ruleIndex"]]["id"] == result["ruleId"]
        assert result["message"]["text"] and result["partialFingerprints"]["portlint/v1"]
        region = result["locations"][0]["physicalLocation"]["region"]
        assert set(region) == {"startLine", "startColumn", "endLine", "endColumn"}


def test_levels_are_always_written():
    levels = [result["level"] for result in run_of(sample_report())["results"]]
    assert levels == ["error", "warning", "error", "error", "note"]


def test_related_locations_are_linked_from_the_message():
    result = run_of(sample_report())["results"][0]
    assert result["message"]["text"].startswith("`votes` keeps 32 of the ballot's 64 lanes on gfx90a, gfx942.\n")
    assert "[`mask_t` is 32 bits wide](1); [one bit for each lane](2)" in result["message"]["text"]
    assert [(related["id"], place(related)[1]) for related in result["relatedLocations"]] == [(1, 2), (2, 5)]


def test_code_flow_ends_at_the_finding():
    steps = run_of(sample_report())["results"][1]["codeFlows"][0]["threadFlows"][0]["locations"]
    assert [place(step["location"])[1] for step in steps] == [6, 8, 9]


def test_fix():
    (change,) = run_of(sample_report())["results"][0]["fixes"][0]["artifactChanges"]
    region = {"startLine": 5, "startColumn": 5, "endLine": 5, "endColumn": 11}
    assert change["replacements"] == [{"deletedRegion": region, "insertedContent": {"text": "auto"}}]


def test_paths_start_at_the_repository_root():
    result = run_of(sample_report(cwd=f"{ROOT}/src"))["results"][2]
    assert place(result["locations"][0]) == ("src/count.hip", 10)
    assert place(result["relatedLocations"][0]) == ("include/lanes.h", 1)


def test_path_outside_the_repository():
    (result,) = run_of(report_of([finding(*lines_of("/else where/a.cu", 1))]))["results"]
    assert place(result["locations"][0]) == ("file:///else%20where/a.cu", 1)


def test_names_and_messages_stay_text():
    result = run_of(hostile_report())["results"][0]
    assert unquote(place(result["locations"][0])[0]) == HOSTILE_NAME
    assert r"{{0}}</b> \[a\](b)" in result["message"]["text"]
    assert len(result["relatedLocations"]) == 1


def test_what_was_not_checked_is_a_notification():
    (invocation,) = run_of(sample_report())["invocations"]
    assert [(each["level"], each["message"]["text"]) for each in invocation["toolExecutionNotifications"]] == [
        ("error", "Could not be read: permission denied."),
        ("warning", "Only partly checked: a statement was not understood."),
    ]
    assert not invocation["executionSuccessful"]
    assert run_of(sample_report(unreadable={}))["invocations"][0]["executionSuccessful"]


def test_locations_and_steps_are_capped():
    steps = lines_of(f"{ROOT}/a.cu", 1200)
    result = json.loads(render("sarif", report_of([replace(FINDINGS[0], flow=steps)])))["runs"][0]["results"][0]
    assert len(result["relatedLocations"]) == 100
    assert len(result["codeFlows"][0]["threadFlows"][0]["locations"]) == 1000


def test_past_the_limit_the_worst_results_are_kept(monkeypatch):
    monkeypatch.setattr(sarif, "MAX_RESULTS", 3)
    run = run_of(report_of(FINDINGS))
    assert [result["level"] for result in run["results"]] == [Level.ERROR] * 3
    assert "3 most severe of 5" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


def test_warns_of_more_results_than_github_shows():
    assert format_warnings("sarif", report_of(FINDINGS * 1000)) == []
    assert "5,005" in format_warnings("sarif", report_of(FINDINGS * 1001))[0]
