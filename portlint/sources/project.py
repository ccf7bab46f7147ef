"""What a file's surroundings say: where its includes lead, and who includes it."""

import os
import re
from functools import cached_property
from typing import Any

from portlint.errors import PortlintError
from portlint.sources.files import FileSystem
from portlint.sources.kinds import is_c_family
from portlint.sources.store import Store, digest
from portlint.sources.text import plain_text

# ("text", path), ("includers", path) or ("include", folder, name as written, *search folders)
Question = tuple[str, ...]

_INCLUDE = re.compile(r'#[ \t]*include[ \t]*([<"][^>"\n]+[>"])')


class Project:
    """Answers about the tree below `root`. They never depend on which files are being scanned."""

    def __init__(self, root: str, files: FileSystem, store: Store | None = None) -> None:
        self.root = root
        self.files = files
        self._store = store
        self._answers: dict[Question, str] = {}

    def answer(self, question: Question) -> str:
        """A result stays valid as long as the questions behind it get the same answers."""
        if question not in self._answers:
            kind, *subject = question
            if kind == "text":
                answer = self._digest(subject[0])
            elif kind == "includers":
                answer = "\0".join(self._includers(subject[0]))
            else:
                answer = self._resolve(subject[0], subject[1], subject[2:])
            self._answers[question] = answer
        return self._answers[question]

    def read(self, path: str) -> bytes:
        data = self.files.read(path)
        question, answer = ("text", path), digest(data)
        if self._answers.setdefault(question, answer) != answer:
            # Saved again during the scan: no result that rests on either text may be kept.
            self._answers[question] = os.urandom(8).hex()
        return data

    def text(self, path: str) -> str:
        return plain_text(self.read(path))

    def includes_in(self, path: str) -> list[str]:
        """The names that a file includes, with their quotes or brackets."""
        try:
            return _INCLUDE.findall(plain_text(self.files.read(path)))
        except PortlintError:
            return []

    def _digest(self, path: str) -> str:
        try:
            return digest(self.files.read(path))
        except PortlintError:
            return ""

    def _resolve(self, folder: str, written: str, search: list[str]) -> str:
        name, quoted = written[1:-1].replace("\\", "/"), written[0] == '"'
        for start in [folder] * quoted + search:
            if self.files.is_file(path := os.path.normpath(os.path.join(start, name))):
                return path
        tail = os.sep + os.path.normpath(re.sub(r"^(\.\.?/)+", "", name))
        matches = [path for path in self._by_name.get(os.path.basename(tail), ()) if path.endswith(tail)]
        if not quoted and "/" not in name:
            # <math.h> means the system's, not some utils/math.h, unless it lies where a build would look.
            matches = [path for path in matches if self._is_on_usual_path(os.path.dirname(path), folder, name)]
        return max(matches, key=lambda path: (len(os.path.commonpath([path, folder])), -len(path)), default="")

    @staticmethod
    def _is_on_usual_path(home: str, folder: str, name: str) -> bool:
        return home == folder or os.path.basename(home) in ("include", "includes", "inc") or name.endswith(".cuh")

    def _includers(self, path: str) -> list[str]:
        return [
            includer
            for includer, written in self._includes_by_name.get(os.path.basename(path), ())
            if includer != path and self.answer(("include", os.path.dirname(includer), written)) == path
        ]

    @cached_property
    def _sources(self) -> list[str]:
        return [path for path in self.files.walk(self.root) if is_c_family(path)]

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for path in self._sources:
            paths.setdefault(os.path.basename(path), []).append(path)
        return paths

    @cached_property
    def _includes_by_name(self) -> dict[str, list[tuple[str, str]]]:
        includes: dict[str, list[tuple[str, str]]] = {}
        for path, names in self._include_index().items():
            for written in names:
                includes.setdefault(written[1:-1].replace("\\", "/").rpartition("/")[2], []).append((path, written))
        return includes

    def _include_index(self) -> dict[str, list[str]]:
        """What each source includes. Only files that changed since the last run are read."""
        key = f"includes {self.root}"
        known = (self._store and self._store.get(key)) or {}
        index: dict[str, list[Any]] = {}
        for path in self._sources:
            stamp = self.files.stamp(path)
            is_known = stamp and path in known and known[path][0] == stamp
            index[path] = known[path] if is_known else [stamp, list(dict.fromkeys(self.includes_in(path)))]
        if self._store and index != known:
            self._store.put(key, index)
        return {path: names for path, (_, names) in index.items()}
