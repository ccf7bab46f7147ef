import re

import pytest
from workbench import ptx

import portlint

# @ stands for a kernel's head, and ~ for the rest of a declaration that takes a ballot.
PROGRAMS = {
    "triple-quoted": 'é = 1; k = cp.RawKernel(r"""\n@ {\n  unsigned ~\n}""", "vote")',
    "escaped": r'e = "é"; k = "// é\n#define T unsigned\n@ {\n\tT ~ }"',
    "adjacent": 'k = ("@ {"  # a "comment"\n     \'unsigned ~\'\n     "}")',
    "added": 'types = "typedef unsigned T;"\nk = types + "@ { T ~ }"',
    "f-string": 'BITS = 32\nk = f"""@ {{\n  {setup["a"]}\n  int n = {n:d}; uint{BITS}_t ~ }}"""',
    "percent": 'k = "@ { %s ~ *out %%= %d; }" % ("unsigned", n)',
    "format": 'T = "@ {{ {t} ~ }}"\nk = T.format(t="unsigned")',
    "formatted elsewhere": 'T = "@ {{ int n = {n}; unsigned ~ }}"',
    "string.Template": 'k = Template("@ { ${t} ~ }").substitute(t="unsigned")',
    "list of sources": 'a = "#define T unsigned"\nb = "@ { T ~ }"\nload_inline("m", "", cuda_sources=[a, b])',
    "bytes": 'nvrtc.nvrtcCreateProgram(b"@ { unsigned ~ }", b"k.cu")',
}


def spelt_out(program):
    head, rest = "__global__ void vote(unsigned long long* out)", "votes = __ballot(*out); *out = votes;"
    return program.replace("@", head).replace("~", rest)


@pytest.mark.parametrize("program", PROGRAMS.values(), ids=list(PROGRAMS))
def test_a_kernel_is_reported_at_its_true_place(bench, program):
    source = f"raise SystemExit('never run')\n{spelt_out(program)}\n"
    bench.write({"k.py": source.replace("\n", "\r\n")})
    (finding,) = portlint.check(target="gfx942")
    before = source[: source.index("votes")]
    assert finding.primary.span[1:3] == (before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1)


def test_prose_and_unknown_values_are_silent(bench):
    unknown_type = spelt_out('k = f"@ {{ {mask} ~ }}"')
    bench.write({"k.py": f"'''For example:\n{ptx()}'''\nwords = ['__global__', 'asm(\"trap;\")']\n{unknown_type}\n"})
    assert bench.scan("--target", "gfx942")[:2] == (0, "")


def test_both_kinds_of_comment_suppress(bench):
    commented = ptx("b").replace(";\n", "; // portlint: ignore[inline-ptx]\n")
    one_line = re.sub(r"\s+", " ", ptx("c"))
    bench.write(
        {"k.py": f"a = '''{ptx()}'''\nb = '''{commented}'''\nc = '{one_line}'  # portlint: ignore[inline-ptx]\n"}
    )
    run = bench.scan()
    assert run.places == ["k.py:2"]
    assert "2 suppressed" in run.err


def test_invalid_python_is_counted(bench):
    bench.write({"k.py": f"k = '''{ptx()}'''\nprint 'old'\n"})
    run = bench.scan()
    assert run.code == 0
    assert "k.py:5: not valid Python, so its strings were not read" in run.err


def test_a_string_that_doubles_again_and_again_is_refused(bench):
    doubling = "".join(f"s{n + 1} = s{n} + s{n}\n" for n in range(60))
    bench.write({"k.py": f"s0 = '''{ptx()}'''\n{doubling}"})
    run = bench.scan()
    assert run.code == 2
    assert "a string is past the limit of 2,000,000 characters" in run.err
