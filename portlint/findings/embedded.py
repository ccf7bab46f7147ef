"""Findings in a Python string, moved to their true places in the file."""

import re
from dataclasses import replace

from portlint.diagnostic import Edit, Finding, Fix, Label, Span
from portlint.sources.lines import Lines
from portlint.sources.python.excerpt import Excerpt

_MEANS_SOMETHING_IN_A_STRING = re.compile(r"""[\\\n'"{}%$]""")


class Embedded:
    """One kernel of the file at `path`. The engine checks `text`."""

    def __init__(self, path: str, file_lines: Lines, code: Excerpt) -> None:
        self._path = path
        self._file_lines = file_lines
        self._code = code
        # A line number inside a message cannot be moved later. This makes it true for a plain multi-line string.
        self._padding = file_lines.line(code.origins[0].start) - 1
        self.text = "\n" * self._padding + code.text
        self._lines = Lines(self.text)

    def true_line(self, line: int) -> int:
        return self._span(Span(self._path, line, 1, line, 1)).line

    def true_offset(self, offset: int) -> int:
        return self._code.file_range(offset - self._padding, offset - self._padding)[0]

    def moved(self, finding: Finding) -> Finding:
        return replace(
            finding,
            primary=self._label(finding.primary),
            cause=finding.cause and self._label(finding.cause),
            related=tuple(map(self._label, finding.related)),
            flow=tuple(map(self._label, finding.flow)),
            calls=tuple(map(self._label, finding.calls)),
            fix=finding.fix and self._fix(finding.fix),
        )

    def _range(self, span: Span) -> tuple[int, int]:
        start, end = self._lines.offsets(span)
        return max(0, start - self._padding), max(0, end - self._padding)

    def _span(self, span: Span) -> Span:
        if span.path != self._path:
            return span
        start, end = self._code.file_range(*self._range(span))
        return Span(self._path, *self._file_lines.place(start), *self._file_lines.place(end))

    def _label(self, label: Label) -> Label:
        return Label(self._span(label.span), label.text)

    def _fix(self, fix: Fix) -> Fix | None:
        """Only where the old and the new text mean the same in Python as in C++."""
        for edit in fix.edits:
            if _MEANS_SOMETHING_IN_A_STRING.search(edit.text) or not self._code.is_verbatim(*self._range(edit.span)):
                return None
        return fix._replace(edits=tuple(Edit(self._span(edit.span), edit.text) for edit in fix.edits))
