"""Bytes as people save them, turned into text."""

import codecs
import re
from typing import NamedTuple

from portlint.errors import PortlintError

# UTF-32 comes first: its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
LINE_END = re.compile(r"\r\r\n|\r\n|\r|\n")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_SAMPLE_BYTES = 4096


class BinaryFile(PortlintError):
    """The bytes are not text in any supported encoding."""


class Decoded(NamedTuple):
    """`mark + text.encode(encoding)` gives the bytes back."""

    text: str
    encoding: str
    mark: bytes


def decode(data: bytes) -> Decoded:
    """Decode without losing a byte. Line ends stay as they are."""
    mark, encoding = next(((m, e) for m, e in _MARKS if data.startswith(m)), (b"", _unmarked_encoding(data)))
    body = data[len(mark) :]
    if encoding != "utf-8":
        try:
            return Decoded(body.decode(encoding), encoding, mark)
        except UnicodeDecodeError as error:
            raise BinaryFile(f"not valid {encoding.upper()} at byte {len(mark) + error.start}") from None
    if _is_binary(body[:_SAMPLE_BYTES].rstrip(b"\0")):
        raise BinaryFile("binary data, not text")
    try:
        return Decoded(body.decode(), encoding, mark)
    except UnicodeDecodeError:
        encoding = "gbk" if _is_gbk(body) else "latin-1"
        return Decoded(body.decode(encoding), encoding, mark)


def plain_text(data: bytes) -> str:
    """Decode, with every line end turned into a newline. Spans refer to this text."""
    text = decode(data).text
    return LINE_END.sub("\n", text) if "\r" in text else text


def _is_binary(sample: bytes) -> bool:
    """Compilers pass over a stray zero byte, so one alone proves nothing."""
    return b"\0" in sample and len(_CONTROL.findall(sample)) > 1 + len(sample) // 200


def _unmarked_encoding(data: bytes) -> str:
    """Source code is mostly ASCII, so UTF-16 shows as a zero in every second byte."""
    sample = data[:_SAMPLE_BYTES]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 3 > len(sample) and min(even, odd) * 20 < len(sample):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _is_gbk(data: bytes) -> bool:
    """Latin-1 letters stand alone among ASCII; Chinese characters are mostly two high bytes."""
    high = re.findall(rb"[\x80-\xff]+", data)
    if sum(len(run) for run in high if len(run) > 1) * 2 < sum(map(len, high)):
        return False
    try:
        return data.decode("gbk").encode("gbk") == data
    except UnicodeError:
        return False
