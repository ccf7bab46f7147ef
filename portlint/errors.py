"""Failures that a user can mend. Each is shown as one line, with exit code 2."""

from collections.abc import Iterable


class PortlintError(Exception):
    """Bad usage or bad input. The message names the cause."""


class LimitExceeded(PortlintError):
    """A file is past one of the stated limits, and is refused."""


def unknown_name(kind: str, name: str, valid: Iterable[str]) -> PortlintError:
    """Return the error for a misspelt name, with the nearest valid one."""
    import difflib

    by_folded = {each.casefold(): each for each in sorted(valid)}
    nearest = difflib.get_close_matches(name.casefold(), by_folded, n=1, cutoff=0)
    hint = f"; did you mean `{by_folded[nearest[0]]}`?" if nearest else ""
    return PortlintError(f"unknown {kind} `{name}`{hint}")
