"""Path patterns, written as in `.gitignore`."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from portlint.errors import PortlintError

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


@cache
def _compiled(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns, backend="simple")


def check_pattern(pattern: str) -> str:
    try:
        _compiled((pattern,))
    except Exception:  # pathspec and re each have errors of their own
        raise PortlintError(f"`{pattern}` is not a valid path pattern") from None
    return pattern


def valid_patterns(lines: Iterable[str]) -> tuple[str, ...]:
    """git passes over a line that it cannot read."""
    patterns = []
    for line in lines:
        with suppress(PortlintError):
            patterns.append(check_pattern(line))
    return tuple(patterns)


def verdict(patterns: tuple[str, ...], name: str) -> bool | None:
    """True for a match, False for one taken back by `!`, None for none. A folder's name ends in `/`."""
    return _compiled(patterns).check_file(name).include if patterns else None
