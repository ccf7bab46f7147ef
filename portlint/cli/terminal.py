"""Standard output and standard error, whatever they are connected to."""

import os
import re
import sys
import time
from contextlib import suppress
from typing import TextIO

from portlint.errors import PortlintError, unknown_name
from portlint.report.wording import harmless
from portlint.sources.files import cause_of

_COLOR_CHOICES = ("auto", "always", "never")


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


def wants_color(choice: str, stream: TextIO | None) -> bool:
    if choice not in _COLOR_CHOICES:
        raise unknown_name("--color value", choice, _COLOR_CHOICES)
    if choice != "auto":
        return choice == "always"
    return not os.environ.get("NO_COLOR") and (bool(os.environ.get("FORCE_COLOR")) or is_terminal(stream))


def write(stream: TextIO | None, output: str | bytes) -> None:
    """Text goes out in the stream's own encoding. A reader that has gone away is no error."""
    if stream is None:
        return
    try:
        stream.flush()
        stream.buffer.write(output if isinstance(output, bytes) else output.encode(stream.encoding, "replace"))
        stream.buffer.flush()
    except OSError as error:
        # Otherwise the flush at exit would fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if not isinstance(error, BrokenPipeError) and stream is not sys.stderr:
            raise PortlintError(f"cannot write to standard output: {cause_of(error)}") from None


def show(output: str | bytes) -> None:
    write(sys.stdout, output)


def tell(kind: str, message: str) -> None:
    """One line on standard error, with paths counted from the working directory."""
    with suppress(OSError):
        message = re.sub(rf"(?<!\S){re.escape(os.path.join(os.getcwd(), ''))}", "", message)
    write(sys.stderr, f"portlint: {kind and kind + ': '}{harmless(message)}\n")


class ProgressBar:
    """Appears once a scan has taken a while, and leaves no trace."""

    _DELAY, _INTERVAL, _WIDTH = 0.5, 0.1, 24

    def __init__(self) -> None:
        # pre-commit gives its hooks a pseudo-terminal, and shows their output only afterwards.
        self._is_wanted = is_terminal(sys.stderr) and not os.environ.get("PRE_COMMIT")
        self._next_time = time.monotonic() + self._DELAY
        self._is_drawn = False

    def update(self, done: int, total: int, share: float) -> None:
        if self._is_wanted and time.monotonic() >= self._next_time:
            self._next_time, self._is_drawn = time.monotonic() + self._INTERVAL, True
            write(sys.stderr, f"\r[{'=' * round(share * self._WIDTH):{self._WIDTH}}] {share:4.0%} {done}/{total} files")

    def close(self) -> None:
        if self._is_drawn:
            write(sys.stderr, "\r\x1b[K")
