"""Source lines with their labels drawn below them, in the manner of rustc."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from portlint.diagnostic import Label, Span
from portlint.report.colors import Painter
from portlint.report.evidence import first_line
from portlint.report.model import Report
from portlint.report.wording import display_width, harmless, harmless_code

_LINE_CHARS = 120  # of a longer line, only the part around the labels is shown
_LEAD_CHARS = 24  # shown before the first label of such a part
_CUT = "..."


class _Mark(NamedTuple):
    start: int  # in terminal cells
    end: int
    text: str
    primary: bool


class Frame:
    """One finding's labels. `role` is the colour of the primary one."""

    def __init__(self, report: Report, paint: Painter, role: str, primary: Label, others: Sequence[Label]) -> None:
        self._report = report
        self._paint = paint
        self._role = role
        self._primary = primary
        self._labels = [primary, *others]
        self.indent = " " * len(str(max(label.span.line for label in self._labels)))

    def rows(self) -> Iterator[str]:
        by_file: dict[str, list[Label]] = {}
        for label in self._labels:
            by_file.setdefault(label.span.path, []).append(label)
        for number, labels in enumerate(by_file.values()):
            if number:
                yield self._margin("")
            arrow = self._paint("margin", ":::" if number else "-->")
            yield f"{self.indent}{arrow} {place(self._report, labels[0].span)}"
            yield self._margin("")
            yield from self._file_rows(sorted(labels, key=lambda label: label.span))

    def _file_rows(self, labels: list[Label]) -> Iterator[str]:
        path, previous = labels[0].span.path, labels[0].span.line
        for number, on_line in groupby(labels, key=lambda label: label.span.line):
            skipped = self._report.line(path, number - 1)
            if number == previous + 2 and len(skipped) <= _LINE_CHARS:
                yield self._margin(harmless_code(skipped.rstrip()), number - 1)
            elif number > previous + 1:
                yield self._paint("margin", _CUT)
            yield from self._line_rows(self._report.line(path, number).rstrip(), number, list(on_line))
            previous = number

    def _line_rows(self, line: str, number: int, labels: list[Label]) -> Iterator[str]:
        for start, inside in _windows(line, labels):
            lead, part = _CUT if start else "", line[start : start + _LINE_CHARS]
            tail = _CUT if start + _LINE_CHARS < len(line) else ""
            yield self._margin(lead + harmless_code(part) + tail, number)
            marks = [self._mark(label, lead + part, start - len(lead)) for label in inside]
            yield from map(self._margin, self._mark_rows(marks))

    def _mark(self, label: Label, shown: str, offset: int) -> _Mark:
        span = first_line(self._report, label.span)
        start, end = (
            display_width(harmless_code(shown[: max(column - 1 - offset, 0)]))
            for column in (span.column, span.end_column)
        )
        return _Mark(start, max(end, start + 1), harmless(label.text), label is self._primary)

    def _mark_rows(self, marks: list[_Mark]) -> Iterator[str]:
        """The underlines, with the last label beside them if it is clear whose it is; the others hang below."""
        hanging = sorted((mark for mark in marks if mark.text), key=lambda mark: (mark.start, mark.primary))
        row = self._underlines(marks)
        if hanging and all(mark.end <= hanging[-1].start for mark in marks if mark is not hanging[-1]):
            last = hanging.pop()
            row += " " + self._paint(self._role_of(last.primary), last.text)
        yield row
        if hanging:
            yield self._placed((mark, "|") for mark in hanging)
        while hanging:
            last = hanging.pop()
            yield self._placed([*((mark, "|") for mark in hanging if mark.start < last.start), (last, last.text)])

    def _underlines(self, marks: list[_Mark]) -> str:
        cells = [" "] * max(mark.end for mark in marks)
        # Short marks are drawn last, so that one inside another shows.
        for mark in sorted(marks, key=lambda mark: (mark.start - mark.end, mark.primary)):
            cells[mark.start : mark.end] = ("^" if mark.primary else "-") * (mark.end - mark.start)
        runs = ("".join(run) for _, run in groupby(cells))
        return "".join(run if run[0] == " " else self._paint(self._role_of(run[0] == "^"), run) for run in runs)

    def _placed(self, pieces: Iterable[tuple[_Mark, str]]) -> str:
        row, cell = "", 0
        for mark, text in pieces:
            if mark.start >= cell:
                row += " " * (mark.start - cell) + self._paint(self._role_of(mark.primary), text)
                cell = mark.start + len(text)
        return row

    def _role_of(self, primary: bool) -> str:
        return self._role if primary else "margin"

    def _margin(self, row: str, number: int | None = None) -> str:
        margin = self._paint("margin", f"{number or '':>{len(self.indent)}} |")
        return f"{margin} {row}" if row else margin


def place(report: Report, span: Span) -> str:
    return f"{harmless(report.shown_path(span.path))}:{span.line}:{span.column}"


def _windows(line: str, labels: list[Label]) -> list[tuple[int, list[Label]]]:
    """Where each shown part of the line starts, and the labels, sorted by column, that start inside it."""
    if len(line) <= _LINE_CHARS:
        return [(0, labels)]
    windows: list[tuple[int, list[Label]]] = []
    for label in labels:
        if not windows or label.span.column > windows[-1][0] + _LINE_CHARS - _LEAD_CHARS:
            near_start = label.span.column <= _LINE_CHARS - _LEAD_CHARS
            windows.append((0 if near_start else label.span.column - 1 - _LEAD_CHARS, []))
        windows[-1][1].append(label)
    return windows
