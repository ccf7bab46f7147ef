"""Changes to C++ text that keep its meaning. Each keeps count of where every token went."""

import re
from itertools import accumulate
from typing import NamedTuple

_PIECE = re.compile(
    r"""(?P<gap>(?:\s|\\\n|//(?:\\\n|.)*|/\*(?s:.*?)\*/)*)"""
    r"""(?P<token>R"(?P<tag>\w*)\((?s:.*?)\)(?P=tag)"|\w*"(?:[^"\\\n]|\\(?s:.))*"|"""
    r"""'(?:[^'\\\n]|\\.)+'|(?<=include )<\S+>"""
    r"""|\.?\d(?:[eEpP][-+]|[\w.'])*|\w+|\.\.\.|::|->|\#\#|<<<|>>>|<<=?|>>=?|\+\+|--|&&|\|\||[-+*/%&|^<>=!]=|\S|\Z)"""
)
_DECLARATION = re.compile(
    r"\b(?:int|unsigned|long|short|float|double|bool|auto|dim3|\w+_t)\b[\s*&]+(?:__restrict__\s+)?([a-z]\w*)\s*[=;,)[]"
)
_KEYWORDS = frozenset({"int", "long", "short", "char", "const", "unsigned", "volatile"})
_COMMENTS = (
    *("/* } */", '/* " */', "/* it's { ( */", "/* __syncthreads(); */", "/* warpSize, 32 lanes */", "/* 線 é */"),
    *(
        "/* #if 0 */",
        "/* __global__ k<<<1, 64>>>(); */",
        "/** // **/",
        "/* __shfl_down(v, 1) __CUDA_ARCH__ USE_ROCM */",
    ),
)


class Token(NamedTuple):
    gap: str  # the space and comments before it
    text: str
    in_directive: bool
    starts_line: bool  # a directive starts with it, or ends before it


def tokens_of(text):
    tokens, in_directive = [], False
    for piece in _PIECE.finditer(text):
        breaks = not tokens or "\n" in re.sub(r"\\\n|/\*(?s:.*?)\*/", "", piece["gap"])
        starts_line = breaks and (in_directive or piece["token"] == "#")
        in_directive = piece["token"] == "#" if breaks else in_directive
        tokens.append(Token(piece["gap"], piece["token"], in_directive, starts_line))
        if not piece["token"]:
            break
    return tokens


def text_of(tokens):
    return "".join(token.gap + token.text for token in tokens)


def index_at(tokens, line, column):
    """Which token stands at a place."""
    offset = sum(len(text) + 1 for text in text_of(tokens).split("\n")[: line - 1]) + column - 1
    return sum(end <= offset for end in accumulate(len(token.gap + token.text) for token in tokens))


def _regapped(tokens, gap_for):
    """Space before a `(` in a directive is left alone, for it decides whether a macro takes arguments."""
    return [
        token if token.in_directive and token.text == "(" else token._replace(gap=gap_for(token, before))
        for before, token in zip([None, *tokens], tokens, strict=False)
    ]


def _may_part(token, before):
    return bool(token.gap) or (before is not None and (before.text in "(,;[{" or token.text in "(),;]}"))


def with_comments(tokens, rng):
    def gap_for(token, before):
        if "\n" in token.gap and "\\" not in token.gap and rng.random() < 0.5:
            return f" //{rng.choice(_COMMENTS)[2:-2]}\n{rng.choice(_COMMENTS)}{token.gap}"
        return f"{token.gap} {rng.choice(_COMMENTS)}" if _may_part(token, before) and rng.random() < 0.2 else token.gap

    return _regapped(tokens, gap_for)


def on_few_lines(tokens, rng):
    return _regapped(tokens, lambda token, _: "\n" if token.starts_line else " " * bool(token.gap))


def spread_out(tokens, rng):
    def gap_for(token, before):
        if token.starts_line:
            return rng.choice(["\n", "\n\n\t", "\n    "])
        breaks = [" \\\n  "] if token.in_directive else ["\n", "\n\n" + " " * 30, " \\\n"]
        return rng.choice([" ", "\t", *breaks]) if _may_part(token, before) else ""

    return _regapped(tokens, gap_for)


def with_neutral_names(tokens, kept):
    """Renames parameters and local variables. Those in `kept` stay."""
    kept, depth = set(kept) | _KEYWORDS, 0
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        depth += (before.text in ("(", "{")) - (before.text in (")", "}"))
        if depth <= 0 or token.in_directive or before.text in (".", "->", "::") or after.text in ("(", "::"):
            kept.add(token.text)
    names = [name for name in dict.fromkeys(_DECLARATION.findall(text_of(tokens))) if name not in kept]
    neutral = {name: f"q{index}z" for index, name in enumerate(names)}
    return [token._replace(text=neutral.get(token.text, token.text)) for token in tokens]
