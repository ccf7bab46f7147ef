"""Where a scan's results go."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from typing import TextIO

from portlint.cli import terminal
from portlint.errors import PortlintError, unknown_name
from portlint.findings.fixes import unified_diff
from portlint.report import FORMATS, Report, format_warnings, render, render_summary
from portlint.report.wording import harmless_code
from portlint.scan import cache
from portlint.scan.fixing import Repair
from portlint.sources.kinds import is_source
from portlint.sources.store import Store
from portlint.sources.writing import write_file

_WITH_SUMMARY = ("text", "full")
_FOR_PEOPLE = (*_WITH_SUMMARY, "concise")


def check_destination(path: str) -> None:
    """`--output kernel.cu` is a slip that would cost the file."""
    if not path:
        raise PortlintError("the name of an output file is empty")
    if os.path.isdir(path):
        raise PortlintError(f"cannot write {path}: it is a folder")
    if is_source(path) and os.path.exists(path):
        raise PortlintError(f"will not write over the source file {path}")


class Outputs:
    def __init__(self, requested: Sequence[str], main_format: str, color: str, store: Store | None) -> None:
        self._store = store
        self._color = color
        self._shown = main_format
        self._files: list[tuple[str, str]] = []
        terminal.wants_color(color, None)
        for request in requested:
            if named := re.fullmatch(r"([a-z]+)=(.*)", request, re.DOTALL):
                if named[1] not in FORMATS:
                    raise unknown_name("format", named[1], FORMATS)
                self._files.append((named[1], named[2]))
            else:
                self._files.append((main_format, request))
                self._shown = "text"
            check_destination(self._files[-1][1])

    def write_files(self, report: Report) -> list[str]:
        """Returns what went wrong. One failure does not stop the other files."""
        failures = []
        for name, path in self._files:
            try:
                # A saved report is read later, when a flag cannot bring back what it left out.
                write_file(path, self._rendered("full" if name == "text" else name, report))
            except PortlintError as error:
                failures.append(str(error))
        return failures

    def show(self, report: Report, stream: TextIO | None) -> None:
        if self._shown in _FOR_PEOPLE:
            terminal.write(stream, render(self._shown, report, color=terminal.wants_color(self._color, stream)))
        else:
            terminal.write(stream, self._rendered(self._shown, report))
        if self._shown not in _WITH_SUMMARY:
            terminal.write(sys.stderr, render_summary(report, color=terminal.wants_color(self._color, sys.stderr)))

    def _rendered(self, name: str, report: Report) -> bytes:
        for warning in format_warnings(name, report):
            terminal.tell("warning", warning)
        return cache.rendered(self._store, name, report).encode(errors="replace")


def show_patch(repairs: Mapping[str, Repair], report: Report) -> None:
    for path, repair in sorted(repairs.items()):
        patch = unified_diff(report.shown_path(path).lstrip("/"), repair.before, repair.after)
        if terminal.is_terminal(sys.stdout):
            lines = patch.decode(errors="replace").replace("\r\n", "\n").split("\n")
            terminal.show("\n".join(map(harmless_code, lines)))
        else:
            terminal.show(patch)
