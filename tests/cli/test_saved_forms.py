"""Forms of source text that test_bad_trees.py's encodings leave out. Each finding must point at its own word."""

import json
import os
import subprocess

import pytest
from workbench import COMMAND, PTX_LINE

import portlint

KERNEL = (
    "#define VOTE(p) \\\n  __ballot(p)\n"
    "__global__ void vote(unsigned long long* out) {\n"
    "  unsigned votes = VOTE(*out);\n"
    "  *out = votes;\n"
    "}\n"
)
FORMS = {
    "tabs": KERNEL.replace("  ", "\t").replace("define ", "define\t"),
    "splice-in-a-word": KERNEL.replace("unsigned votes", "unsig\\\nned votes").replace("__ballot", "__bal\\\nlot"),
    "splice-in-a-directive's-name": KERNEL.replace("#define VOTE(", "#def\\\nine VO\\\nTE\\\n("),
    "splice-with-spaces-after-it": KERNEL.replace("\\\n", "\\  \n"),
    "splice-in-a-comment": KERNEL.replace("  *out", f"  // C:\\ \n{PTX_LINE}  *out"),
    "form-feed-and-end-mark": KERNEL.replace("__global__", "\f__global__") + "\x1a",
    "stray-zero-byte": "// exported\0\n" + KERNEL,
    "no-break-spaces": KERNEL.replace("  ", "\xa0\xa0"),
    "wide-letters-before-it": KERNEL.replace("  unsigned", "  /* 线程 é 🙂 */ unsigned"),
    "accents-in-names": KERNEL.replace("out", "résultat"),
    "files-joined-with-their-marks": "int a;\n\ufeff" + KERNEL,
}


def place_of(word, text):
    before = text[: text.index(word)]
    return before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1


def found():
    return [(finding.rule, finding.primary.span[1:3]) for finding in portlint.check(target="gfx942")]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize("text", FORMS.values(), ids=list(FORMS))
def test_a_form_of_source(bench, text, line_end):
    bench.write({"a.hip": text.replace("\n", line_end)})
    assert found() == [("lane-mask-32bit", place_of("votes", text))]


def test_a_gbk_letter_that_ends_in_a_backslash_continues_no_comment(bench):
    text = KERNEL.replace("  unsigned", "  // 线程數量運算功能 診\n  unsigned")
    assert b"\\\n  unsigned" in text.encode("gbk")
    bench.write({"a.hip": text.encode("gbk")})
    assert found() == [("lane-mask-32bit", place_of("votes", text))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "latin-1"])
def test_a_header_with_spaces_and_accents_in_its_path(bench, encoding):
    text = '#include "mes en-têtes/Types.CUH"\n' + KERNEL.replace("unsigned votes", "mask_t votes")
    header = "// é\r\ntypedef unsigned mask_t;"
    bench.write({"é d/A.HIP": text.encode(encoding), "é d/mes en-têtes/Types.CUH": header.encode(encoding)})
    assert found() == [("lane-mask-32bit", place_of("votes", text))]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_a_python_file_in_another_encoding(bench, encoding):
    text = f'# é\nif True:\n\tSOURCE = r"""\n{KERNEL}"""'
    bench.write({"k.py": text.replace("\n", "\r\n").encode(encoding)})
    assert found() == [("lane-mask-32bit", place_of("votes", text))]


def test_accents_in_a_compile_database_under_an_ascii_locale(bench):
    entry = {"directory": str(bench.root), "file": "a.hip", "command": "/opt/é/hipcc -Ié -DON -c a.hip"}
    text = f"#include <on.h>\n#if ON && FOUND\n{KERNEL}#endif\n"
    bench.write({"a.hip": text, "é/on.h": "#define FOUND 1\n", "compile_commands.json": json.dumps([entry])})
    environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run([*COMMAND, "scan", "a.hip", "-p", "."], env=environment, capture_output=True, text=True)
    assert "error[lane-mask-32bit]" in done.stdout, done.stderr


def test_a_setting_in_capitals_gets_the_right_hint(bench):
    bench.write({"portlint.toml": 'fail-on = "ERROR"'})
    assert "did you mean `error`?" in bench.scan().err


def test_an_else_if_with_1500_arms(bench):
    arms = "".join(f"  if (n == {arm}) {{ *out = {arm}; __syncthreads(); }} else\n" for arm in range(1500))
    text = f"__global__ void k(int* out, int n) {{\n{arms}  if (threadIdx.x == 0) {{ __syncthreads( ); }}\n}}\n"
    bench.write({"a.cu": text})
    assert found() == [("divergent-barrier", place_of("__syncthreads( )", text))]
