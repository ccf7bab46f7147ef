"""One file to check, and what came of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from portlint.engine.result import Gap, KernelRun
from portlint.findings.identity import Identified
from portlint.findings.suppression import Remark
from portlint.knowledge.flags import spells_a_refused_flag
from portlint.sources.kinds import is_python
from portlint.sources.project import Project
from portlint.sources.questions import Question
from portlint.targets.build import Build


class Job(NamedTuple):
    path: str
    root: str  # of the file's project
    build: Build
    rules: tuple[str, ...]

    def may_be_a_build_script(self, text: str) -> bool:
        """One that may hold findings of its own."""
        is_read = is_python(self.path) and self.build.fitting.reads_build
        return is_read and ("CUDAExtension" in text or spells_a_refused_flag(text))


@dataclass(frozen=True, kw_only=True)
class Outcome:
    findings: tuple[Identified, ...] = ()  # without the suppressed
    gaps: tuple[Gap, ...] = ()
    kernels: tuple[KernelRun, ...] = ()
    suppressed: int = 0
    mistakes: tuple[Remark, ...] = ()  # in suppression comments
    unused: tuple[Remark, ...] = ()  # suppressions
    holds_gpu_code: bool = True
    answers: Mapping[Question, str] = field(default_factory=dict)  # all that the outcome rests on
    failure: str = ""  # why the file could not be checked
    is_text: bool = True
    targets: tuple[str, ...] = ()  # that it was judged for

    def sharing(self, known: dict[Any, Any]) -> "Outcome":
        """With one copy of each question and answer for all outcomes, which in a large library rest on the same."""
        one = known.setdefault
        return replace(self, answers={one(asked, asked): one(answer, answer) for asked, answer in self.answers.items()})

    def holds_in(self, project: Project) -> bool:
        return all(project.answer(question) == answer for question, answer in self.answers.items())
