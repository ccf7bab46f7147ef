"""Every file read so far, with one index of what they define and declare."""

from portlint.errors import PortlintError
from portlint.knowledge.macros import macro_table
from portlint.preprocess.outline import Declaration, Outline
from portlint.preprocess.source import Definition, SourceFile
from portlint.sources.project import Project


class Library:
    """The indexes span all units. A unit sees only the entries of its own files, so the order of reading is moot."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.definitions: dict[str, dict[SourceFile, list[Definition]]] = {}
        self.declarations: dict[str, dict[SourceFile, list[Declaration]]] = {}
        self._files: dict[str, SourceFile] = {}
        self._unreadable: set[str] = set()
        self._outlines: dict[SourceFile, Outline] = {}
        self.hip_runtime = self.add("<hip/hip_runtime.h>", macro_table()["headers"]["hip"])

    def add(self, path: str, text: str) -> SourceFile:
        source = SourceFile(path, text)
        for definition in source.definitions:
            self.definitions.setdefault(definition.name, {}).setdefault(source, []).append(definition)
        return source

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

    def outline(self, source: SourceFile) -> Outline:
        if source not in self._outlines:
            self._outlines[source] = outline = Outline(source)
            for declaration in outline.declarations:
                for name in declaration.names:
                    self.declarations.setdefault(name, {}).setdefault(source, []).append(declaration)
        return self._outlines[source]
