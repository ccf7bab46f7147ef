import json
import re
from pathlib import Path

from report_samples import HOSTILE_NAME, HOSTILE_TEXT, ROOT, hostile_report, report_of, sample_report

from portlint.report import render


def keys_in(value):
    if isinstance(value, dict):
        return set(value) | keys_in(list(value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def test_json_finding():
    document = json.loads(render("json", sample_report()))
    first, second, third, *_ = document["findings"]
    assert (first["rule"], first["level"], first["effect"]) == ("lane-mask-32bit", "error", "wrong-result")
    assert (first["path"], first["line"], first["column"], first["end_column"]) == ("src/count.hip", 5, 12, 17)
    assert first["fix"]["edits"][0]["text"] == "auto"
    assert second["assumes_defined"] == ["USE_TILES"]
    assert [step["line"] for step in second["flow"]] == [6, 8]
    assert third["cause"]["path"] == "include/lanes.h"


def test_json_accounts_for_what_is_not_a_finding():
    document = json.loads(render("json", sample_report()))
    assert document["version"] == 1
    assert document["unreadable"] == [{"path": "src/locked.cu", "cause": "permission denied"}]
    assert [(gap["kind"], gap["line"]) for gap in document["gaps"]] == [("syntax", 7)]
    assert [document["summary"][key] for key in ("errors", "warnings", "notes", "suppressed")] == [3, 1, 1, 2]


def test_json_keeps_names_and_text_exactly():
    first = json.loads(render("json", hostile_report()))["findings"][0]
    assert (first["path"], first["help"]) == (HOSTILE_NAME, HOSTILE_TEXT)


def test_every_json_field_is_documented():
    page = (Path(__file__).parents[2] / "docs/formats.md").read_text(encoding="utf-8")
    assert keys_in(json.loads(render("json", sample_report()))) - set(re.findall(r"`(\w+)`", page)) == set()


def test_github_prints_the_worst_first():
    lines = render("github", sample_report(cwd=f"{ROOT}/src")).splitlines()
    assert [line.split()[0] for line in lines] == ["::error", "::error", "::error", "::warning", "::notice"]
    assert lines[0] == (
        "::error file=src/count.hip,line=5,endLine=5,col=12,endColumn=17,title=portlint (lane-mask-32bit)::"
        "src/count.hip:5:12: `votes` keeps 32 of the ballot's 64 lanes on gfx90a, gfx942%0A"
        "help: make `votes` 64 bits wide"
    )


def test_github_commands_cannot_be_forged():
    lines = render("github", hostile_report()).splitlines()
    assert len(lines) == 2
    assert lines[0].startswith("::error file=src/a b%2Cé%3A<img src=x onerror=alert(1)>%25")
    assert "100%25" in lines[0] and lines[0].isprintable()


def test_gitlab():
    issues = json.loads(render("gitlab", sample_report(cwd=f"{ROOT}/src")))
    assert issues[0] == {
        "description": "`votes` keeps 32 of the ballot's 64 lanes on gfx90a, gfx942 [lane-mask-32bit]",
        "check_name": "lane-mask-32bit",
        "fingerprint": "0000000000000000",
        "severity": "critical",
        "location": {"path": "src/count.hip", "lines": {"begin": 5}},
    }
    assert [issue["severity"] for issue in issues[1:]] == ["major", "critical", "critical", "info"]


def test_no_findings():
    assert [render(name, report_of([])) for name in ("github", "gitlab", "concise")] == ["", "[]\n", ""]
