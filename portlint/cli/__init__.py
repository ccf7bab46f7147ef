"""The `portlint` command."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

_INTERRUPTED = 130


def run() -> NoReturn:
    """The process's entry point. Collecting and freeing the engine's objects would take a third of a scan's time."""
    gc.disable()
    status = main()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError, AttributeError):
            stream.flush()
    os._exit(status)


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit code. Python's own for an uncaught exception is 1, which would read as "findings"."""
    try:
        return _run(arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run(arguments: Sequence[str] | None) -> int:
    # The imports take long enough for Ctrl-C to arrive during them.
    from portlint.cli import terminal
    from portlint.cli.arguments import Finished, parse
    from portlint.cli.scan import given_settings, scan
    from portlint.scan.workspace import describe_failure

    try:
        options = parse(arguments)
        if options.command == "scan":
            return scan(options)
        if options.command == "build":
            from portlint.cli.build import show_build

            return show_build(options)
        if options.command == "trace":
            from portlint.cli.trace import show_trace

            return show_trace(options)
        if options.command == "server":
            from portlint.server.protocol import serve

            return serve(given_settings(options), options.config)
        from portlint.cli.reference import page

        terminal.show(page(options))
    except Finished:
        pass
    except Exception as error:
        terminal.tell("error", describe_failure(error))
        return 2
    return 0
