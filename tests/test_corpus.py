"""Every labelled case gets the findings that its labels ask for, and no others."""

import pytest
from labelled import Case, all_cases, check, mistakes, read_case

from portlint.engine.catalogue import rule_names

CASES = all_cases()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(case, tmp_path):
    assert check(case, tmp_path / "case") == []


def test_every_rule_has_hazards_and_look_alikes():
    hazards = {place.rule for case in CASES for place in case.labelled("expect")}
    look_alikes = {rule for case in CASES if not case.labelled("expect", "note") for rule in case.rules}
    assert hazards == look_alikes == set(rule_names())


def test_cases_give_their_reason_and_label_only_their_own_rules():
    for case in CASES:
        assert case.files[case.main].split("\n")[1].startswith("// why: "), case.name
        assert {place.rule for place in case.labelled("expect", "note", "allow")} <= set(case.rules), case.name
        assert "-ok" not in case.name or not case.labelled("expect"), case.name


SAMPLE = Case("sample", "a.cu", {"a.cu": "// case: r -- -DX\na; // expect: r\nb; // note: r\nc; // allow: r\nd;\n"})


def finding(level, line, *related):
    primary, *others = ({"path": "a.cu", "line": number} for number in (line, *related))
    return {"rule": "r", "level": level, "message": "m", **primary, "related": others, "cause": None, "flow": []}


@pytest.mark.parametrize(
    ("findings", "expected"),
    [
        ([finding("error", 2), finding("note", 3), finding("error", 4)], []),
        ([finding("warning", 5, 2), finding("note", 3)], []),
        ([finding("note", 2), finding("note", 3)], ["a.cu:2: missed `expect: r`"]),
        ([finding("error", 2), finding("warning", 3)], ["a.cu:3: false warning: m", "a.cu:3: missed `note: r`"]),
        ([finding("error", 2), finding("note", 3), finding("note", 5)], ["a.cu:5: false note: m"]),
    ],
    ids=["as-labelled", "through-related-place", "too-mild", "too-severe", "unlabelled-line"],
)
def test_judging(findings, expected):
    assert mistakes(SAMPLE, findings) == expected


def test_the_scan_never_sees_a_label(tmp_path):
    assert (SAMPLE.write(tmp_path) / "a.cu").read_text() == "\na;\nb;\nc;\nd;\n"


def test_a_case_without_a_heading_is_refused(tmp_path):
    (tmp_path / "a.cu").write_text("int x;\n")
    with pytest.raises(ValueError, match="needs one file that starts with `// case:`, and has 0"):
        read_case(tmp_path / "a.cu")
