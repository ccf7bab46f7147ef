"""Exit code 2 for a file that could not be read, said once and never beside "No findings"."""

import pytest
from workbench import CLEAN, ptx

from portlint.preprocess.library import Library

BROKEN = "__global__ void k(int* out) {\n  out ]] @ __shfl_down( 3 4 ) @;\n}\n"
UNREADABLE = {
    "statements": ("a.cu", BROKEN, "on line 2, a statement could not be parsed"),
    "beside-host-code": ("a.cu", BROKEN + "int one() { return 1; }\n", "on line 2, a statement could not be parsed"),
    "noise": ("a.cu", "__global__ @@ void ] k( {{ )) __syncthreads ?? $\n", "on line 1, a statement could not be"),
    "open-comment": ("a.cu", "#include <stdio.h>\n/* to do\n" + ptx(), "on line 2, a comment is never closed"),
    "open-string": ("a.py", f"k = '''\n{ptx()}", "on line 2, the Python round a kernel is not valid"),
    "lost-quotes": ("a.py", f"'''doc\nk = '''\n{ptx()}'''\n", "on line 3, the Python round a kernel is not valid"),
    "python-kernel": ("a.py", f"k = '''{BROKEN}'''\n", "on line 2, a statement could not be parsed"),
}
PARTLY_READ = {
    "another-kernel": ("a.cu", BROKEN + CLEAN),
    "another-statement": ("a.cu", BROKEN.replace("}", "  out[threadIdx.x] = 1;\n}")),
    "open-comment": ("a.cu", CLEAN + "/* to do\n" + ptx()),
    "host-code-alone": ("a.h", '#ifdef __CUDACC__\n#define WIDTH 32\n#endif\nvoid f() { __asm__ ("nop") ] @; }\n'),
    "another-string": ("a.py", f"a = '''{CLEAN}'''\nb = '''{ptx()}"),
}


@pytest.mark.parametrize(("name", "text", "cause"), UNREADABLE.values(), ids=list(UNREADABLE))
def test_a_file_with_no_gpu_code_read_fails_the_scan(bench, name, text, cause):
    bench.write({name: text, "good.cu": ptx()})
    for _ in ("cold", "from the cache"):
        run = bench.scan()
        assert (run.code, run.places) == (2, ["good.cu:2"])
        assert f"error: {name}: none of its GPU code could be read: {cause}" in run.err


@pytest.mark.parametrize(("name", "text"), PARTLY_READ.values(), ids=list(PARTLY_READ))
def test_a_file_with_some_read_is_only_counted(bench, name, text):
    bench.write({name: text})
    run = bench.scan()
    assert run.code == 0
    assert "1 file only partly checked" in run.err


def test_broken_python_without_a_kernel_is_no_concern(bench):
    bench.write({"a.py": "# finds __global__ functions\nMARK = '__device__ '\nprint 'old'\nx = (\n"})
    run = bench.scan()
    assert (run.code, "partly" in run.err) == (0, False)


@pytest.mark.parametrize("form", ["text", "concise"])
@pytest.mark.parametrize(
    ("files", "arguments", "cause"),
    [
        ({"a.cu": BROKEN}, ["."], "none of its GPU code"),
        ({"a.cu": b"\x7fELF\0\0\1" + bytes(range(256))}, ["a.cu", "good.cu"], "a.cu"),
        ({}, ["good.cu", "missing.cu", "missing.cu"], "missing.cu"),
        ({"a.cu": "// portlint: ignore[no-such-rule]\n" + CLEAN}, ["."], "no-such-rule"),
        ({}, ["--output", "json=good.cu/report.json"], "report.json"),
    ],
)
def test_an_error_is_said_once_and_is_no_success(bench, form, files, arguments, cause):
    bench.write({"good.cu": CLEAN} | files)
    run = bench.run("scan", "--format", form, *arguments)
    assert run.code == 2
    assert (run.out + run.err).count(cause) == 1
    assert "No findings" not in run.out + run.err


def test_a_refused_file_does_not_make_the_others_read_their_headers_again(bench, monkeypatch):
    read, add = [], Library.add
    monkeypatch.setattr(Library, "add", lambda self, path, text: read.append(path) or add(self, path, text))
    user = '#include "shared.h"\n' + CLEAN
    bench.write({"a.cu": user, "b.cu": BROKEN, "c.cu": user, "shared.h": "typedef int count_t;\n"})
    assert bench.scan().code == 2
    assert read.count(str(bench.root / "shared.h")) == 1
