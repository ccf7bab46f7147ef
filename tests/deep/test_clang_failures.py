"""Whatever goes wrong in clang is reported, and costs no ordinary finding."""

import subprocess
import sys

import pytest
from clang import cindex
from labelled import scan

HAZARD = "__global__ void vote(int* out) {\n  unsigned m = __ballot(out[threadIdx.x]);\n  *out = __popc(m);\n}\n"


def places(report):
    return [(finding["rule"], finding["line"]) for finding in report["findings"]]


def test_a_rejected_line_is_named(deep_scan):
    report = deep_scan(HAZARD + "lib::Handle handle;\n")
    assert places(report) == [("lane-mask-32bit", 2)]
    (gap,) = report["gaps"]
    assert (gap["kind"], gap["line"]) == ("clang", 5)
    assert gap["text"] == "no exact facts for 1 line that clang rejects, such as: use of undeclared identifier 'lib'"


def test_an_ordinary_finding_is_the_same_with_deep(deep_scan, tmp_path):
    assert deep_scan(HAZARD)["findings"] == scan(tmp_path / "project", "--target", "gfx942")["findings"] != []


BAD_CODE = {
    "endless-template": "template <int N> struct R { static constexpr int n = R<N + 1>::n; };\nint n = R<0>::n;",
    "endless-constexpr": "constexpr int spin() { for (;;) {} }\nconstexpr int n = spin();",
    "deep-brackets": f"int n = {'(' * 400}1{')' * 400};",
    "unmatched-brackets": "void f() { int a[2 = (1; }",
    "cut-short": "template <class T> struct S { T",
    "prose": "this is no C++, and never was;",
    "nameless-class": "struct Outer { struct { lib::T t; } inner; union { lib::U u; }; };",
    "empty-statements": "void f() { for (I i : all) ; do l::x(); while (l::y); switch (l::z) { case A: ; } }",
    "not-ascii": 'const char* s = "größe"; lib::T größe;',
}


@pytest.mark.parametrize("code", BAD_CODE.values(), ids=list(BAD_CODE))
def test_bad_code(deep_scan, code):
    report = deep_scan(f"{HAZARD}{code}\n")
    assert places(report) == [("lane-mask-32bit", 2)]
    assert "clang" in [gap["kind"] for gap in report["gaps"]]


def test_clang_gives_up(deep_scan, monkeypatch):
    def refuse(*_):
        raise cindex.TranslationUnitLoadError("Error parsing translation unit.")

    monkeypatch.setattr(cindex.Index, "parse", refuse)
    report = deep_scan(HAZARD)
    assert places(report) == [("lane-mask-32bit", 2)]
    assert [gap["text"] for gap in report["gaps"]] == [
        "clang failed, so only the ordinary checks ran: clang could not read it"
    ]


def run_python(program, folder):
    (folder / "a.cu").write_text(HAZARD)
    return subprocess.run([sys.executable, "-c", program], cwd=folder, capture_output=True, text=True, check=False)


def test_libclang_cannot_be_loaded(tmp_path):
    program = (
        "from clang import cindex; cindex.Config.set_library_file('absent.so')\n"
        "from portlint.cli import main; raise SystemExit(main(['scan', '--deep', '--no-cache', '--jobs=1', 'a.cu']))"
    )
    run = run_python(program, tmp_path)
    assert run.returncode == 1
    assert "error[lane-mask-32bit]" in run.stdout
    assert "libclang could not be loaded" in run.stdout


def test_clang_crashes(tmp_path):
    (tmp_path / "sdk" / "crt").mkdir(parents=True)
    (tmp_path / "sdk" / "crt" / "host_defines.h").touch()
    (tmp_path / "sdk" / "cuda_runtime.h").write_text("#pragma clang __debug crash\n")
    program = "from portlint.cli import main; raise SystemExit(main('scan --deep --no-cache -I sdk a.cu'.split()))"
    run = run_python(program, tmp_path)
    assert run.returncode == 1
    assert "error[lane-mask-32bit]" in run.stdout
    assert "clang failed, so only the ordinary checks ran" in run.stdout


def test_libclang_is_imported_only_for_deep(tmp_path):
    program = (
        "import sys, portlint; found = portlint.check('a.cu', target=['gfx942'], no_cache=True)\n"
        "print(len(found), 'clang' in sys.modules)"
    )
    assert run_python(program, tmp_path).stdout == "1 False\n"
