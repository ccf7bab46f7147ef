"""Places in the text that the user wrote."""

from typing import NamedTuple


class Span(NamedTuple):
    """Lines and columns start at 1, columns count code points, and the end is exclusive."""

    path: str  # absolute
    line: int
    column: int
    end_line: int
    end_column: int


class Label(NamedTuple):
    span: Span
    text: str


class Edit(NamedTuple):
    span: Span  # empty for an insertion
    text: str
