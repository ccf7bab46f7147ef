"""Everything that a format may show about one scan."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from portlint.diagnostic import Finding
from portlint.engine.result import Gap, KernelRun
from portlint.errors import PortlintError


class Entry(NamedTuple):
    finding: Finding
    fingerprint: str  # unique in the report, and free of line numbers


@dataclass(frozen=True, kw_only=True)
class Report:
    """All paths are absolute."""

    entries: tuple[Entry, ...]  # sorted by place; without the suppressed, baselined and fixed
    targets: tuple[str, ...]
    rules: tuple[str, ...]
    root: str  # of the git repository; outside one, the working directory
    cwd: str
    # The text that spans refer to, as `Project.text`. It may raise PortlintError.
    read_text: Callable[[str], str] = field(compare=False)
    files_scanned: int = 0  # those that hold GPU code
    files_skipped: int = 0  # those that hold none
    files_amd_only: int = 0  # of the scanned: those that the build keeps from the other vendor
    files_nvidia_only: int = 0
    files_not_built: int = 0  # for any selected target, and so not scanned
    gaps: Mapping[str, tuple[Gap, ...]] = field(default_factory=dict)
    kernels: Mapping[str, tuple[KernelRun, ...]] = field(default_factory=dict)
    unreadable: Mapping[str, str] = field(default_factory=dict)  # path to cause
    failed: bool = False  # the scan ends with exit code 2, for these files or another cause
    suppressed: int = 0
    baselined: int = 0
    unchanged: int = 0  # left out because the base revision has them too
    fixed: int = 0
    unsafe_fixes: bool = False  # the settings make plain `--fix` take them too
    _lines: dict[str, list[str]] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def findings(self) -> list[Finding]:
        return [entry.finding for entry in self.entries]

    @property
    def kernels_not_run(self) -> list[tuple[str, KernelRun]]:
        return [(path, run) for path, runs in sorted(self.kernels.items()) for run in runs if run.failure]

    def lines(self, path: str) -> list[str]:
        """A file's lines; none if it cannot be read any more."""
        if path not in self._lines:
            try:
                self._lines[path] = self.read_text(path).split("\n")
            except PortlintError:
                self._lines[path] = []
        return self._lines[path]

    def line(self, path: str, number: int) -> str:
        lines = self.lines(path)
        return lines[number - 1] if 0 < number <= len(lines) else ""

    def shown_path(self, path: str) -> str:
        """As a terminal shows it: from the working directory, if it lies below."""
        return path.removeprefix(os.path.join(self.cwd, ""))

    def repository_path(self, path: str) -> str:
        """As outside systems want it: from the root and with `/`, or absolute if it lies elsewhere."""
        return path.removeprefix(os.path.join(self.root, "")).replace(os.sep, "/")
