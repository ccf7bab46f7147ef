"""PORTLINT_FUZZ_EXAMPLES=1000000 turns these into a long fuzzing run, with new inputs each time."""

import os

from hypothesis import given, settings
from hypothesis import strategies as st

from portlint.findings.suppression import PlacedComment, Suppressions
from portlint.sources.comments import bare_code, comments_in, without_comments

_EXAMPLES = int(os.environ.get("PORTLINT_FUZZ_EXAMPLES", 0))
fuzzed = settings(max_examples=_EXAMPLES or 150, derandomize=not _EXAMPLES, deadline=None, database=None)


def texts(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=12).map("".join)


CODE = st.sampled_from(
    ["x", "a / b", "1'000'000", "0xFF'FF", "'\"'", "'\\''", "u8'a'", "case'/'", "'//'", "\n", 'FOOR"("']
)
STRINGS = texts("//", "/*", "*/", '\\"', "\\\\", "'", "\\\n", "R", "(").map('"{}"'.format)
RAW_STRINGS = st.builds(
    '{}R"x({})x"'.format, st.sampled_from(["", "u8", "L"]), texts("//", "/*", '"', ')"', "\\", "\n")
)
LINE_COMMENTS = texts('"', "'", "/*", "*/", "\\\n", "\\x", 'R"(').map("//{}".format)
BLOCK_COMMENTS = texts('"', "'", "//", "* ", "\n", "\\", 'R"(').map("/*{} */".format)
NOISE = st.lists(
    st.sampled_from(
        [*"\"'\\\n/*()[], R#", "//", "/*", "*/", 'R"(', "portlint: ", "ignore", "-begin", "-end", "-file", "-next-line"]
    )
    | st.sampled_from(["[inline-ptx]", "// portlint: ignore-begin\n", "// portlint: ignore-end\n"])
    | st.characters(),
    max_size=60,
).map("".join)


@fuzzed
@given(st.lists(st.one_of(CODE, STRINGS, RAW_STRINGS, LINE_COMMENTS, BLOCK_COMMENTS), max_size=12))
def test_exactly_the_comments_are_found(tokens):
    text = "".join(token + ("\n" if token.startswith("//") else " ") for token in tokens)
    assert [comment.text for comment in comments_in(text)] == [token for token in tokens if token.startswith("/")]


def test_thousands_of_stacked_suppressions():
    """Each kind once took time quadratic in its number."""
    lines = [f"// portlint: ignore-{verb}" for verb in ("next-line", "begin", "end") for _ in range(10_000)]
    comments = [PlacedComment(number, number, line) for number, line in enumerate(lines, 1)]
    assert Suppressions(comments, "\n".join(lines)).mistakes == []


@fuzzed
@given(NOISE)
def test_any_text_is_accepted(text):
    comments = list(comments_in(text))
    assert all(text.startswith(body, start) for start, body in comments)
    assert len(without_comments(text)) == len(bare_code(text)) == len(text)
    lines = [(text.count("\n", 0, start) + 1, body) for start, body in comments]
    suppressions = Suppressions([PlacedComment(line, line + body.count("\n"), body) for line, body in lines], text)
    remarks = [*suppressions.mistakes, *suppressions.unused(["inline-ptx"])]
    assert {remark.line for remark in remarks} <= {line for line, _ in lines}
