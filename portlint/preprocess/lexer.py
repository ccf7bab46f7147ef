"""Source text made safe for pattern matching, with every offset kept."""

import re
from functools import lru_cache

from portlint.preprocess.templates import rendered, with_placeholders_as_names

IDENTIFIER = re.compile(r"\b[A-Za-z_]\w*", re.ASCII)
TOKEN = re.compile(
    r"""(\s*)((?:u8|[uUL])?"[^"\n]*"|(?:u8|[uUL])?'[\x80-\xff]+'|[A-Za-z_$][\w$]*|\.?\d(?:[eEpP][-+]|'?\w|\.)*"""
    r"""|<<<|>>>|<<=|>>=|\.\.\.|->\*?|\#\#|::|\+\+|--|<<|>>|&&|\|\||[-+*/%&|^<>=!]=|\S)""",
    re.ASCII,
)
NAMED_OPERATORS = {
    "and": "&&", "or": "||", "not": "!", "xor": "^", "bitand": "&", "bitor": "|", "compl": "~", "not_eq": "!=",
}  # fmt: skip
_ESCAPES = dict(zip("abtnvfr\\'\"?", b"\a\b\t\n\v\f\r\\'\"?", strict=True))
_NUMERIC_ESCAPE = re.compile(r"\\(?:([0-7]{1,3})|x([0-9a-fA-F]+))")

# A literal's characters move to the upper half of Latin-1, where no pattern takes them for code.
_HIDE = {code: code + 128 for code in range(128)}
_SHOW = bytes(code % 128 for code in range(256))
_ONLY_WORDS = bytes(code if (code < 128 and chr(code).isalnum()) or code == ord("_") else 32 for code in range(256))

_WEIGHTLESS = bytes(code for code in range(256) if code not in b";([,")
_PLAIN = bytes([*b"\t\n", *range(32, 127)])
_NOT_CODE = re.compile(
    r"""/(?:/(?>[^\n\\]+|\\[ \t]*+\n?)*+|\*(?>[^*]+|\*(?!/))*+(?:\*/)?)"""
    r"""|"(?:(?<=R")(?P<tag>\w{0,16})\((?s:.*?)(?:\)(?P=tag)"|\Z)|(?>[^"\\\n]+|\\(?s:.))*+")"""
    r"""|'(?:(?<![0-9a-fA-F]')|(?<=u8')|(?<=case'))(?:[^'\\\n]|\\.){1,10}'"""
    r"""|\\\\?[ \t]*\n"""  # a template may double the backslash
)
_ODD_SPACE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\xa0\u2000-\u200f\u2028\u2029\u3000\ufeff]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
# With the bracket after it, which makes a macro take arguments.
_SPLICED_WORD = re.compile(r"\\\n(?<=\w\\\n)(?>\w|\\\n)*+\(?")
_CONFLICT = re.compile(r"^<{7} .*$|^(?:={7}|\|{7} .*)$(?s:.*?)(?:^>{7} .*$|\Z)", re.MULTILINE)


def hide(text: str) -> str:
    return text.translate(_HIDE)


def show(text: str) -> str:
    return text if text.isascii() else text.encode("latin-1", "replace").translate(_SHOW).decode()


def blank(match: re.Match[str]) -> str:
    return " " * (match.end() - match.start())


def clean(text: str, is_jinja: bool = False) -> str:
    """Return ASCII text of the same length, with comments and splices blank and the inside of literals hidden."""
    if not text.isascii() or text.encode().translate(None, _PLAIN):
        text = _NOT_ASCII.sub("_", _ODD_SPACE.sub(" ", text))
    if "\\\n" in text:
        text = _SPLICED_WORD.sub(lambda word: word[0].replace("\\\n", "").ljust(len(word[0])), text)
    if "<<<<<<< " in text and (last := text.rfind("\n>>>>>>> ")) >= 0:
        end = text.find("\n", last + 1) + 1 or len(text)
        text = _CONFLICT.sub(blank, text[:end]) + text[end:]
    return with_placeholders_as_names(_NOT_CODE.sub(_neutralise, rendered(text, is_jinja)))


def _neutralise(match: re.Match[str]) -> str:
    text = match[0]
    if text[0] in "/\\":
        return " " * len(text)
    return text[0] + hide(text[1:-1]) + text[0]


def words_in(code: str) -> frozenset[str]:
    """The identifiers and numbers of clean code. This is several times quicker than a pattern."""
    return frozenset(code.encode("latin-1", "replace").translate(_ONLY_WORDS).decode().split())


def bulk(code: str) -> int:
    """A measure of size that comments, layout and the length of names do not change."""
    return len(code.encode("latin-1", "replace").translate(None, _WEIGHTLESS))


@lru_cache(maxsize=4096)
def integer(text: str) -> int | None:
    """The value of an integer or character literal."""
    if text.endswith("'"):
        return _character(show(text[text.index("'") + 1 : -1]))
    digits = text.replace("'", "").rstrip("uUlLzZ")
    try:
        return int(digits, 8) if digits[:1] == "0" and digits.isdigit() else int(digits, 0)
    except ValueError:
        return None


def _character(spelling: str) -> int | None:
    if len(spelling) == 1:
        return ord(spelling)
    if escape := _NUMERIC_ESCAPE.fullmatch(spelling):
        value = int(escape[1], 8) if escape[1] else int(escape[2], 16)
        return value if value < 128 else None  # above that, it depends on whether `char` is signed
    return _ESCAPES.get(spelling[1:]) if spelling.startswith("\\") else None
