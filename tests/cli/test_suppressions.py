import pytest
from workbench import PTX_LINE

HAZARD = PTX_LINE.rstrip()

# In each body, @ is a hazard. The numbers are the body's lines that are still reported.
BODIES = {
    "on the line": ("@ // portlint: ignore[inline-ptx] built for NVIDIA only\n@", [2]),
    "block comment": ("/* portlint: ignore[lane-mask-32bit, inline-ptx] */ @\n@", [2]),
    "after another comment": ("@ // NOLINT // portlint: ignore[inline-ptx]", []),
    "every rule": ("@ //portlint:ignore", []),
    "another rule": ("@ // portlint: ignore[lane-mask-32bit]", [1]),
    "next line": ("// portlint: ignore-next-line[inline-ptx] a long\n// reason\n@\n@", [4]),
    "file": ("@\n/*\n * portlint: ignore-file[inline-ptx]\n */\n@", []),
    "range": ("@\n// portlint: ignore-begin[inline-ptx]\n@\n@\n// portlint: ignore-end\n@", [1, 6]),
    "nested ranges": (
        "// portlint: ignore-begin[inline-ptx]\n// portlint: ignore-begin[lane-mask-32bit]\n// portlint: ignore-end\n"
        "@\n// portlint: ignore-end[inline-ptx]\n@",
        [6],
    ),
    "in a string": ('@ const char* s = "// portlint: ignore[inline-ptx]";', [1]),
    "in a raw string": ('auto s = R"x(")\n// portlint: ignore-file[inline-ptx]\n)x";\n@', [4]),
    "after a quote character": ("char c = '\"'; int n = 1'000; @ // portlint: ignore[inline-ptx]", []),
    "prose": ("@ // to hide this, write portlint: ignore[inline-ptx]\n// portlint: a linter", [1]),
}
MISTAKES = {
    "ignore[inline-pxt]": "unknown rule `inline-pxt`; did you mean `inline-ptx`?",
    "ignore-nextline[inline-ptx]": "unknown suppression `ignore-nextline`; did you mean `ignore-next-line`?",
    "ignore(inline-ptx)": "rule names go in square brackets: `ignore[inline-ptx]`",
    "ignore[inline-ptx": "`ignore[` needs rule names and a closing `]`",
    "ignore-begin[inline-ptx]": "`ignore-begin` has no `ignore-end`",
    "ignore-end": "`ignore-end` has no `ignore-begin`",
}


def kernel(body):
    return "__global__ void lane(unsigned* out) {\n" + body.replace("@", HAZARD) + "\n}\n"


@pytest.mark.parametrize(("body", "reported"), BODIES.values(), ids=list(BODIES))
def test_what_a_comment_hides(bench, body, reported):
    bench.write({"a.cu": kernel(body)})
    run = bench.scan()
    assert (run.code, run.places) == (int(bool(reported)), [f"a.cu:{line + 1}" for line in reported])


@pytest.mark.parametrize(("comment", "message"), MISTAKES.items(), ids=list(MISTAKES))
def test_a_mistaken_comment_is_named_and_hides_nothing(bench, comment, message):
    bench.write({"a.cu": kernel(f"@ // portlint: {comment}")})
    run = bench.scan()
    assert (run.code, run.places) == (2, ["a.cu:2"])
    assert run.err.endswith(f"portlint: error: a.cu:2: {message}\n")


def test_unused_comments_are_reported_on_request(bench):
    bench.write({"a.cu": kernel("@ // portlint: ignore[inline-ptx, divergent-barrier]")})
    assert bench.scan().code == 0
    run = bench.scan("--report-unused-suppressions")
    assert run.code == 1
    assert run.err.endswith("portlint: warning: a.cu:2: unused suppression of `divergent-barrier`\n")
    assert bench.scan("--report-unused-suppressions", "--select", "inline-ptx").code == 0
