import os

import pytest
from workbench import ballot, ptx

SINCE = ("--diff-base", "main")


def test_only_new_findings_are_reported(bench):
    bench.commit({"a.cu": ptx(), "b.cu": ptx()})
    bench.git("switch", "--create", "work")
    bench.commit({"a.cu": ptx("added") + "\n" + ptx(), "committed.cu": ptx("one")})
    bench.write({"untracked.cu": ptx("two")})
    run = bench.scan(*SINCE)
    assert (run.code, run.places) == (1, ["a.cu:2", "committed.cu:2", "untracked.cu:2"])
    assert "2 not new" in run.err


@pytest.mark.parametrize("header", ["include/mask.h", "src/mask.h"], ids=["changed", "shadowed by a new one"])
def test_a_header_breaks_an_untouched_kernel(bench, monkeypatch, header):
    kernel = '#include "mask.h"\n' + ballot("mask_t") + ptx()
    bench.commit({"src/a.hip": kernel, "include/mask.h": "typedef unsigned long long mask_t;\n"})
    bench.write({header: "typedef unsigned mask_t;\n"})
    monkeypatch.chdir("src")
    assert bench.scan(*SINCE, "--target", "gfx942").places == ["a.hip:3"]


def test_untouched_files_are_checked_once(bench, checked):
    bench.commit({"a.cu": ptx(), "b.cu": ptx()})
    bench.write({"b.cu": "\n" + ptx()})
    assert bench.scan(*SINCE).code == 0
    assert checked == ["a.cu", "b.cu", "b.cu"]


@pytest.mark.parametrize("staged", [True, False])
def test_a_renamed_file_brings_nothing_new(bench, staged):
    bench.commit({"old name.cu": ptx()})
    os.rename("old name.cu", "nouveau é.cu")
    if staged:
        bench.git("add", "--all")
    assert bench.scan(*SINCE)[:2] == (0, "")


def test_what_git_never_saw_is_new(bench):
    bench.commit({".gitignore": "made.cu\n"})
    bench.write({"made.cu": ptx(), "inner/a.cu": ptx()})
    bench.git("init", "inner")
    assert bench.scan(*SINCE, ".", "made.cu").paths == ["inner/a.cu", "made.cu"]


def test_an_unknown_revision(bench):
    assert "not in a git repository, so there is no revision `main`" in bench.scan(*SINCE).err
    bench.commit({})
    message = "portlint: error: unknown git revision `mian`; did you mean `main`?\n"
    assert bench.scan("--diff-base", "mian") == (2, "", message)
