"""Arithmetic on absolute paths."""

import os
from collections.abc import Iterator
from functools import lru_cache


def is_below(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies in it."""
    return path == folder or path.startswith(_with_separator(folder))


def relative(path: str, folder: str) -> str:
    """From `folder` and with `/`; absolute if the path lies elsewhere."""
    return "" if path == folder else path.removeprefix(_with_separator(folder)).replace(os.sep, "/")


@lru_cache(maxsize=256)
def _with_separator(folder: str) -> str:
    return os.path.join(folder, "")


def absolute(path: str, start: str) -> str:
    try:
        os.fsencode(path)
    except UnicodeEncodeError:  # a name from a settings file, which the locale cannot spell
        path = os.fsdecode(path.encode(errors="surrogatepass"))
    return os.path.normpath(os.path.join(start, path))


def upwards(folder: str) -> Iterator[str]:
    """The folder itself, then each one that holds it."""
    yield folder
    while (parent := os.path.dirname(folder)) != folder:
        yield (folder := parent)
