"""The preprocessor gives the tokens that `gcc -E` gives. PORTLINT_MACRO_PROGRAMS=20000 makes a longer run."""

import os
import re
import shutil
import subprocess

import pytest
from in_memory import build_for, unit_of, views_of
from macro_programs import NAMES, MacroProgram

from portlint.preprocess.lexer import show

pytestmark = pytest.mark.skipif(not shutil.which("g++"), reason="needs GCC's C++ preprocessor")

_PROGRAMS = int(os.environ.get("PORTLINT_MACRO_PROGRAMS", 400))
_TOKEN = re.compile(r"""L?"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\d[\w.']*|\w+|\+\+|--|<<|>>|[-+*<>=!]=|&&|\|\||\S""")
BUILD = build_for("gfx942")
CORNERS = {
    "call-completed-by-what-follows": "#define f(a) a*g\n#define g(a) f(a)\nint u { f(2)(9) };",
    "bracket-from-a-macro": "#define L (\n#define f(x) [x]\n#define id(x) x\nint u { f L 1) id(f L 2)) };",
    "call-opened-by-a-macro": "#define f(x) [x]\n#define h f(~\nint u { h 5) };",
    "deferred": "#define E\n#define D(m) m E\n#define f() 1\n#define X(...) __VA_ARGS__\nint u { D(f)() X(D(f)()) };",
    "hash-hash": "#define hh # ## #\n#define s(a) #a\n#define t(a) s(a)\n#define j(c, d) t(c hh d)\nint u { j(x, y) };",
    "spaces-in-a-string": '#define s(x) #x\nint u { s(  a  +\n b/**/c(d,e)  "x  y" ) };',
    "defined-from-a-macro": "#define A\n#define HAS defined(A) && !defined B\n#if HAS\nint u { 1 };\n#endif",
    "counted": "#define N(a, b, c, n, ...) n\n#define C(...) N(__VA_ARGS__, 3, 2, 1)\nint u { C(a) C(a, (b, c)) };",
    "pasted-operators": '#define P(a, b) a##b\nint u { P(<, <) P(+, =) P(1, e5) P(,) P(L, "s") };',
    "names-inside-numbers": '#define f 9\n#define FF 8\n#define e 7\n#define L 6\nint u { 1.f 0xFF\'FF 1.e+1 L"s" f };',
    "dollar-in-a-name": "#define A 1\nint u { A$ $A A };",
    "splices": "#def\\\nine LO\\\nNG(a, \\\n b) a + b\nint u { LON\\\nG(1, 2) };",
    "comment-in-a-directive": "/* a */ # /* b\n */ define A /* c\n */ 1 // d \\\n 2\nint u { A };",
    "space-makes-it-object-like": "#define f (x) x\n#define g/**/(x) x\nint u { f(1) g(1) };",
    "splice-before-parameters": "#define f\\\n(x) x\nint u { f(1) };",
    "conditional-among-arguments": "#define f(a, b) b a\nint u { f(1,\n#if 0\n2\n#else\n3\n#endif\n) };",
    "apostrophe-in-a-dead-arm": "#if 0\nit's dead\n#else\nint u { 'a' };\n#endif",
}


def by_gcc(programs):
    """The tokens of each program, or None where GCC rejects it."""
    reset = "".join(f"#undef {name}\n" for name in NAMES)
    text = "".join(f'@\n{reset}#line 1 "{index}"\n{program}\n' for index, program in enumerate(programs))
    command = ["g++", "-E", "-P", "-w", "-x", "c++", "-std=gnu++20", "-fno-diagnostics-show-caret", "-"]
    done = subprocess.run(command, input=text, capture_output=True, text=True, env={**os.environ, "LC_ALL": "C"})
    rejected = set(map(int, re.findall(r"^(\d+):[\d:]+ error", done.stderr, re.MULTILINE)))
    outputs = done.stdout.split("@")[1:]
    return [None if index in rejected else _TOKEN.findall(output) for index, output in enumerate(outputs)]


def by_portlint(program):
    return _TOKEN.findall(show(" ".join(view.text for view in views_of(unit_of({"a.cu": program}, BUILD)))))


def without_spaces(tokens):
    """Where an argument expands to nothing, `#` may keep a space or not. No finding rests on that."""
    return [token.replace(" ", "") for token in tokens]


@pytest.mark.parametrize("program", CORNERS.values(), ids=list(CORNERS))
def test_corner(program):
    assert [by_portlint(program)] == by_gcc([program])


def test_generated_programs():
    programs = [MacroProgram(seed).text for seed in range(_PROGRAMS)]
    valid = [pair for pair in zip(programs, by_gcc(programs), strict=True) if pair[1] is not None]
    assert len(valid) > _PROGRAMS // 3
    for program, expected in valid:
        assert without_spaces(by_portlint(program)) == without_spaces(expected), program
