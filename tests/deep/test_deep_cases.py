"""The corpus's `deep-` cases need `--deep`, and the others are judged as well with it as without."""

import pytest
from labelled import all_cases, scan

CASES = all_cases()
HAZARDS = [case for case in CASES if "--deep" in case.flags and case.labelled("expect")]
TEMPLATES = [case for case in CASES if "--deep" not in case.flags and "template" in "".join(case.files.values())]


def test_each_hazard_has_a_mended_twin():
    names = {case.name.partition(".")[0] for case in CASES}
    assert HAZARDS
    assert {case.name.partition(".")[0] + "-ok" for case in HAZARDS} <= names


@pytest.mark.parametrize("case", HAZARDS, ids=lambda case: case.name)
def test_missed_without_deep(case, tmp_path):
    flags = [flag for flag in case.flags if flag != "--deep"]
    assert scan(case.write(tmp_path / "case"), "--select", ",".join(case.rules), *flags)["findings"] == []


@pytest.mark.parametrize("case", TEMPLATES, ids=lambda case: case.name)
def test_deep_adds_nothing_to_the_ordinary_cases(case, tmp_path):
    folder, flags = case.write(tmp_path / "case"), ["--select", ",".join(case.rules), *case.flags]
    deep = scan(folder, *flags, "--deep")
    assert deep["findings"] == scan(folder, *flags)["findings"]
    assert [gap for gap in deep["gaps"] if gap["kind"] == "internal"] == []
