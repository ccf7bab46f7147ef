"""Every file read so far, with one index of what they define and declare."""

from collections.abc import Iterable
from typing import TypeVar

from portlint.errors import PortlintError
from portlint.knowledge.macros import macro_table
from portlint.preprocess.outline import Declaration, Outline
from portlint.preprocess.source import Definition, SourceFile
from portlint.preprocess.switches import Switch, switches_in
from portlint.preprocess.view import View
from portlint.sources.project import Project

_Entries = TypeVar("_Entries")


class Library:
    """The indexes span all units. A unit sees only the entries of its own files, so the order of reading is moot."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.definitions: dict[str, dict[SourceFile, list[Definition]]] = {}
        self.declarations: dict[str, dict[SourceFile, list[Declaration]]] = {}
        self.declared_names: set[str] = set()  # also those of files that have changed since
        self.tokens_made = 0  # by the macros in its views
        self.remembered = 0  # macro names, in what the preprocessors keep of each header
        self._views: dict[Declaration, list[View]] = {}  # shared by all units; the last used come last
        self._texts: dict[str, list[SourceFile]] = {}  # by path; a Python file has one for each kernel
        self._files: dict[str, SourceFile] = {}
        self._unreadable: set[str] = set()
        self._outlines: dict[SourceFile, Outline] = {}
        self._switches: dict[SourceFile, list[Switch]] = {}
        self.hip_runtime = self.add("<hip/hip_runtime.h>", macro_table()["headers"]["hip"])

    def add(self, path: str, text: str) -> SourceFile:
        source = SourceFile(path, text)
        self._texts.setdefault(path, []).append(source)
        for definition in source.definitions:
            self.definitions.setdefault(definition.name, {}).setdefault(source, []).append(definition)
        return source

    @property
    def views(self) -> list[View]:
        """Those that were used last come last."""
        return [view for views in self._views.values() for view in views]

    def views_of(self, declaration: Declaration) -> list[View]:
        self._views[declaration] = views = self._views.pop(declaration, [])
        return views

    def add_view(self, view: View) -> None:
        self._views.setdefault(view.declaration, []).append(view)
        self.tokens_made += view.tokens_made

    def keep_only(self, views: Iterable[View]) -> None:
        self._views, self.tokens_made = {}, 0
        for view in views:
            self.add_view(view)

    def forget(self, path: str) -> None:
        """Drop a file that has changed, and the views of other files that expanded its macros."""
        self._files.pop(path, None)
        self._unreadable.discard(path)
        gone = set(self._texts.pop(path, ()))
        for source in gone:
            self._switches.pop(source, None)
            _withdraw(source, (definition.name for definition in source.definitions), self.definitions)
            if outline := self._outlines.pop(source, None):
                _withdraw(source, (name for each in outline.declarations for name in each.names), self.declarations)
        others = (view for view in self.views if view.source not in gone)
        self.keep_only([view for view in others if not any(m and m.source in gone for m in view.macros.values())])

    def file(self, path: str) -> SourceFile:
        if path not in self._files:
            self._files[path] = self.add(path, self.project.text(path))
        return self._files[path]

    def known(self, path: str) -> SourceFile | None:
        return self._files.get(path)

    def header(self, path: str) -> SourceFile | None:
        """A header that cannot be read is like a missing one: its own scan names the cause."""
        if path in self._unreadable:
            return None
        try:
            return self.file(path)
        except PortlintError:
            self._unreadable.add(path)
            return None

    def switches(self, source: SourceFile) -> list[Switch]:
        if source not in self._switches:
            self._switches[source] = switches_in(source)
        return self._switches[source]

    def outline(self, source: SourceFile) -> Outline:
        if source not in self._outlines:
            self._outlines[source] = outline = Outline(source)
            for declaration in outline.declarations:
                self.declared_names.update(declaration.names)
                for name in declaration.names:
                    self.declarations.setdefault(name, {}).setdefault(source, []).append(declaration)
        return self._outlines[source]


def _withdraw(source: SourceFile, names: Iterable[str], index: dict[str, dict[SourceFile, _Entries]]) -> None:
    for name in set(names):
        del index[name][source]
        if not index[name]:
            del index[name]
