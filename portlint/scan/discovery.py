"""Which files a scan covers."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from portlint.errors import PortlintError, unknown_name
from portlint.settings.lookup import SettingsLookup
from portlint.settings.model import Patterns, Settings
from portlint.sources.files import cause_of
from portlint.sources.git import git_root
from portlint.sources.kinds import is_source
from portlint.sources.listing import list_files
from portlint.sources.paths import absolute, is_below, relative


class Source(NamedTuple):
    path: str
    root: str  # of its project
    name: str  # in baselines and fingerprints: the same in every checkout
    settings: Settings
    is_named: bool  # on the command line, and not just found in a folder


def locate(typed: str, cwd: str) -> str:
    """The absolute path. Links to folders are seen through where they lead back below the working directory."""
    path = absolute(typed, cwd)
    folder, name = (path, "") if os.path.isdir(path) else os.path.split(path)
    real = absolute(name, os.path.realpath(folder))
    return real if is_below(real, cwd) else path


def missing_path(typed: str, cwd: str) -> PortlintError:
    folder = os.path.dirname(typed.rstrip("/"))
    try:
        neighbours = [os.path.join(folder, name) for name in os.listdir(absolute(folder, cwd))]
    except OSError:
        neighbours = []
    _, separator, hint = str(unknown_name("path", typed, neighbours)).rpartition("; did you")
    return PortlintError(f"{typed}: no such file or folder{separator and separator + hint}")


class Discovery:
    def __init__(self, cwd: str, lookup: SettingsLookup, settings: Settings, warn: Callable[[str], None]) -> None:
        self.unreadable: dict[str, str] = {}
        self._cwd = cwd
        self._lookup = lookup
        self._settings = settings
        self._warn = warn
        self._git_root = cache(git_root)

    def sources(self, paths: Sequence[str], dependents: Iterable[str] = ()) -> list[Source]:
        """Sorted. A file that several paths or links lead to is taken once, by its real name if that is among them."""
        found = [source for path in paths for source in self._below(path)]
        found += (
            source._replace(is_named=False) for path in dependents for source in self._below(path, is_asked=False)
        )
        by_real_path: dict[str, Source] = {}
        links, real_folder = {each.path for each in found if os.path.islink(each.path)}, cache(os.path.realpath)
        for source in sorted(found, key=lambda source: (source.path in links, not source.is_named, source.path)):
            folder, name = os.path.split(source.path)
            real = os.path.realpath(source.path) if source.path in links else os.path.join(real_folder(folder), name)
            by_real_path.setdefault(real, source)
        return sorted(by_real_path.values(), key=lambda source: source.path)

    def root_of(self, folder: str, named_folder: str) -> str:
        return self._git_root(folder) or (self._cwd if is_below(folder, self._cwd) else named_folder)

    def names_start_at(self, folder: str, root: str) -> str:
        """Seen from its parent repository, a submodule is just a folder."""
        around = (self._git_root(self._cwd), self._git_root(folder), self._lookup.for_folder(folder).folder)
        return next((top for top in around if top and is_below(folder, top)), root)

    def _below(self, named: str, *, is_asked: bool = True) -> Iterator[Source]:
        if not os.path.isdir(named):
            paths: Iterable[str] = [named]
        else:
            paths = filter(is_source, list_files(named, self.root_of(named, named), self._note_unreadable))
        excludes = cache(lambda settings, root: self._excludes(settings, named, root) if is_asked else settings.exclude)
        names_start_at = cache(self.names_start_at)
        for path in paths:
            folder = os.path.dirname(path)
            root = self.root_of(folder, folder if path == named else named)
            # The run's own excludes come first: an excluded folder's settings are never read.
            if any(patterns.matches(path, root) for patterns in excludes(self._settings, root)):
                continue
            settings = self._lookup.for_folder(folder)
            if any(patterns.matches(path, root) for patterns in excludes(settings, root)):
                continue
            if path == named or os.path.isfile(path):
                yield Source(path, root, relative(path, names_start_at(folder, root)), settings, path == named)
            elif not os.path.isdir(path):
                self._warn(f"{path}: skipped: {'not a regular file' if os.path.exists(path) else 'a broken link'}")

    def _excludes(self, settings: Settings, named: str, root: str) -> list[Patterns]:
        """What is named outright is looked at, whatever pattern matches it."""
        if self._settings.force_exclude:
            return list(settings.exclude)
        return [patterns.sparing(named, root) for patterns in settings.exclude] if os.path.isdir(named) else []

    def _note_unreadable(self, folder: str, error: OSError) -> None:
        root = self.root_of(folder, folder)
        if not any(patterns.matches(folder, root, "/") for patterns in self._settings.exclude):
            self.unreadable[folder] = cause_of(error)
