"""The compilers confirm what portlint says of the labelled cases, whichever rule says it."""

import re
import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parent.parent))  # for `labelled`, when only this folder is run

from case_builds import errors
from labelled import all_cases, places, scan
from oracle import needs_hip, needs_nvcc

pytestmark = [needs_hip, needs_nvcc]
each_case = pytest.mark.parametrize("case", all_cases(), ids=lambda case: case.name)

FIX_TARGETS = ("gfx942", "gfx1100", "nvidia")


def findings_of(case, folder, *flags):
    if re.search(r"--rocm [56]|sm_70", " ".join(case.flags)):
        pytest.skip("needs an older compiler")
    return scan(folder, *case.flags, *flags)["findings"]


def stopping(findings, target):
    return [finding for finding in findings if finding["effect"] == "build" and target in finding["targets"]]


def compile_case(case, folder, target, findings):
    defines = {name for finding in findings for name in finding["assumes_defined"]}
    found = errors(folder, case.main, target, sorted(defines))
    if any(error.is_missing_header and not blamed(error, findings) for error in found):
        pytest.skip("needs a header that is not installed")
    return found


def blamed(error, findings):
    return any((path, line) in error.lines for finding in findings for _, path, line in places(finding))


def rest_of_statement(finding, case):
    """A finding marks one line of a wrapped statement or declaration, and a compiler may pick a later one."""
    for number, text in enumerate(case.files[finding["path"]].split("\n")[finding["line"] - 1 :], finding["line"]):
        yield finding["path"], number
        if re.search(r"[;{]|^\s*#", re.sub(r'".*?"|//.*', "", text)):
            return


def confirms(error, finding, case):
    """A back end names the kernel or no line, and a wrong `#if` stops the build at some other line than its own."""
    if finding["rule"] == "shared-size-exceeded":
        return error.shared_bytes == int(re.search(r"needs (\d+) bytes", finding["message"].replace(",", ""))[1])
    text = case.files[finding["path"]].split("\n")[finding["line"] - 1]
    is_there = blamed(error, [finding]) or not error.lines.isdisjoint(rest_of_statement(finding, case))
    return is_there or not error.lines or bool(re.match(r"\s*#\s*(if|elif)", text))


@each_case
def test_what_is_said_not_to_build_does_not(case, tmp_path):
    folder = case.write(tmp_path / "case")
    findings = findings_of(case, folder)
    targets = sorted({target for finding in findings for target in finding["targets"] if stopping([finding], target)})
    if not targets:
        pytest.skip("no finding says that it does not build")
    hidden = False
    for target in targets:
        claims = stopping(findings, target)
        found = compile_case(case, folder, target, claims)
        for claim in claims:
            if not any(confirms(error, claim, case) for error in found):
                earlier = [error for error in found if not error.shared_bytes]
                assert any(blamed(error, claims) for error in earlier), (
                    f"{target} has no error for: {claim['message']}\n{found}"
                )
                hidden = True
    if hidden:
        pytest.skip("the compiler stops at another error first")


@each_case
def test_fixes_end_their_findings_and_compile(case, tmp_path):
    original, fixed = case.write(tmp_path / "original"), case.write(tmp_path / "fixed")
    fixable = [finding for finding in findings_of(case, original) if finding["fix"]]
    if not fixable:
        pytest.skip("no finding has a fix")
    findings_of(case, fixed, "--fix", "--unsafe-fixes")
    left = findings_of(case, fixed)
    assert [finding["message"] for finding in left if finding["fix"]] == []
    assert {finding["fingerprint"] for finding in fixable} & {finding["fingerprint"] for finding in left} == set()

    obstacles = findings_of(case, fixed, "--target", ",".join(FIX_TARGETS))
    for target in (target for target in FIX_TARGETS if not stopping(obstacles, target)):
        if after := compile_case(case, fixed, target, []):
            before = compile_case(case, original, target, [])
            unrelated = {error.message for error in before if not blamed(error, stopping(fixable, target))}
            assert {error.message for error in after} <= unrelated, target
