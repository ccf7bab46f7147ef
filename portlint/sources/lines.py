"""Between offsets in a text, and lines and columns."""

from bisect import bisect_right

from portlint.sources.span import Span
from portlint.sources.text import LINE_END


class Lines:
    def __init__(self, text: str) -> None:
        self._length = len(text)
        self._starts = [0, *(end.end() for end in LINE_END.finditer(text))]

    def offset(self, line: int, column: int) -> int:
        return min(self._starts[line - 1] + column - 1, self._length) if line <= len(self._starts) else self._length

    def offsets(self, span: Span) -> tuple[int, int]:
        return self.offset(span.line, span.column), self.offset(span.end_line, span.end_column)

    def line(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def place(self, offset: int) -> tuple[int, int]:
        line = self.line(offset)
        return line, offset - self._starts[line - 1] + 1
