"""Outcomes kept between runs, as data. One holds while all that its file read or looked for is unchanged."""

import importlib
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache

from portlint.report import Report, render
from portlint.report.evidence import first_line
from portlint.scan.job import Job, Outcome
from portlint.sources.files import FileSystem, read_file
from portlint.sources.git import GitError, git_fields, git_root
from portlint.sources.project import Project
from portlint.sources.questions import Question
from portlint.sources.store import Store, digest

_PROGRAM_FILES = (".py", ".toml", ".h")
_LONG_QUESTION = 400  # characters; in a large library thousands of files ask the same long ones
_Entry = tuple[list[Question | str], str, Outcome]  # the questions or their names, a digest of the answers, the rest


def open_store(folder: str | None, warn: Callable[[str], None]) -> Store | None:
    """By default outside any checkout, where no pull request can put a file."""
    folder = os.path.realpath(os.path.join(folder or _default_folder(), "portlint-results"))
    if os.path.isdir(folder) and _is_tracked(folder):
        warn(f"{folder}: cache not used, because git tracks files in it")
        return None
    return Store(folder, _program_digest(folder))


def _default_folder() -> str:
    home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")
    return os.environ.get("PORTLINT_CACHE_DIR") or os.path.join(home, "portlint")


def _is_tracked(folder: str) -> bool:
    """A committed cache could claim that a file is clean."""
    with suppress(GitError):
        return git_root(folder) is not None and bool(git_fields(folder, "ls-files"))
    return True


@cache
def _program_digest(cache_folder: str) -> str:
    """Of portlint's own code and data, so that any change to them counts as a new version."""
    paths = list(_program_files())
    store, key, stamps = Store(cache_folder, sys.version), ("program", paths[0]), list(map(FileSystem().stamp, paths))
    found: str | None = store.get(key, str, stamps) if all(stamps) else None
    if found is None:
        store.put(key, found := digest(sys.version, *map(read_file, paths)), stamps)
    return found


def _program_files() -> Iterator[str]:
    for package in ("portlint", "portlint.rules"):
        for folder, subfolders, names in os.walk(importlib.import_module(package).__path__[0]):
            subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
            yield from (f"{folder}{os.sep}{name}" for name in sorted(names) if name.endswith(_PROGRAM_FILES))


def _answers_digest(answers: Iterable[str]) -> str:
    return digest(repr(list(answers)))


def recall(store: Store, job: Job, project: Project) -> Outcome | None:
    entry: _Entry | None = store.get(job, _Entry)
    if entry is None:
        return None
    kept, answers_digest, outcome = entry
    questions = [store.named(each, Question) if isinstance(each, str) else each for each in kept]
    if None in questions:
        return None
    answers = {question: project.answer(question) for question in questions}
    return replace(outcome, answers=answers) if _answers_digest(answers.values()) == answers_digest else None


def remember(store: Store, job: Job, outcome: Outcome) -> None:
    kept = [store.name_for(each) if sum(map(len, each)) > _LONG_QUESTION else each for each in outcome.answers]
    entry: _Entry = (kept, _answers_digest(outcome.answers.values()), replace(outcome, answers={}))
    store.put(job, entry)


def rendered(store: Store | None, name: str, report: Report) -> str:
    """A project's last SARIF log is kept, since loading sarif-om takes a third of a cached scan."""
    if store is None or name != "sarif":
        return render(name, report)
    labels = (label for each in report.findings for label in (each.primary, *each.related, *each.flow, each.cause))
    cut = [first_line(report, label.span) for label in labels if label and label.span.line != label.span.end_line]
    shown = [getattr(report, each.name) for each in fields(report) if each.compare]
    key, basis = (name, report.root), (shown, cut)
    log: str | None = store.get(key, str, basis)
    if log is None:
        store.put(key, log := render(name, report), basis)
    return log
