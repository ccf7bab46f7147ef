"""Gives each file the preprocessor of its build."""

from portlint.builds.fitting import fitted
from portlint.builds.project import BuiltProject
from portlint.preprocess.configs import Configs
from portlint.preprocess.library import Library
from portlint.preprocess.preprocessor import Preprocessor
from portlint.sources.questions import Question
from portlint.targets.build import Build, Vendor


class Preprocessors:
    """Keep one per project: it remembers the headers that it has read."""

    def __init__(self, project: BuiltProject) -> None:
        self.project = project
        self.library = Library(project)
        self._by_build: dict[Build, Preprocessor] = {}
        self._by_file: dict[tuple[Build, str], Preprocessor] = {}

    def forget(self, path: str) -> None:
        self.library.forget(path)
        for preprocessor in self._by_build.values():
            preprocessor.forget(path)

    def forget_all(self) -> None:
        self.library.remembered = 0
        for preprocessor in self._by_build.values():
            preprocessor.forget_all()

    def of(self, asked: Build, path: str) -> Preprocessor:
        key = (asked, self.project.answer(("build", path)) if asked.fitting.reads_build else "")
        if key not in self._by_file:
            build = fitted(asked, self.project.verdict(path)) if asked.fitting.reads_build else asked
            if build not in self._by_build:
                self._by_build[build] = Preprocessor(self.library, Configs(build))
            self._by_file[key] = self._by_build[build]
        return self._by_file[key]


class AskedCompilers:
    """The project's files under one set of settings. It notes what it asks of the build."""

    def __init__(self, preprocessors: Preprocessors, asked: Build) -> None:
        self.library = preprocessors.library
        self.questions: set[Question] = set()
        self._preprocessors, self._asked = preprocessors, asked

    def of_file(self, path: str) -> Preprocessor:
        if self._asked.fitting.reads_build:
            self.questions.add(("build", path))
        return self._preprocessors.of(self._asked, path)

    def vendors_above(self, path: str) -> tuple[Vendor, ...]:
        asked, fitting = self._asked.vendors, self._asked.fitting
        if fitting.targets == "fixed":
            return asked
        self.questions.add(("vendors", path))
        built = (*self._preprocessors.project.vendors_of_includers(path), fitting.proven_vendor)
        return tuple(vendor for vendor in asked if vendor in built)
