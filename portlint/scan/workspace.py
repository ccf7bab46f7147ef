"""One state of the files, and the outcomes of jobs in it."""

import importlib
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from portlint.builds.project import BuiltProject
from portlint.errors import PortlintError
from portlint.scan import cache
from portlint.scan.job import Job, Outcome
from portlint.scan.stack import on_deep_stack
from portlint.sources.files import FileSystem
from portlint.sources.kinds import ascii_of, holds_gpu_code
from portlint.sources.store import Store
from portlint.sources.text import BinaryFile, plain_text

if TYPE_CHECKING:
    from portlint.scan.checking import FileChecker

# Told the files done, the files in all, and the share of the bytes done.
Progress = Callable[[int, int, float], None]

_BYTES_PER_WORKER = 60_000  # less is checked sooner than a worker has read its headers


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workspace:
    def __init__(self, files: FileSystem, store: Store | None, workers: int) -> None:
        self.files = files
        self.store = store
        self._workers = workers
        self._projects: dict[str, BuiltProject] = {}
        self._checkers: dict[str, FileChecker] = {}

    def with_files(self, files: FileSystem) -> "Workspace":
        """Another state. Its outcomes are not cached, since they would push out those of the working tree."""
        return Workspace(files, None, self._workers)

    def project(self, root: str) -> BuiltProject:
        if root not in self._projects:
            self._projects[root] = BuiltProject(root, self.files, self.store)
        return self._projects[root]

    def refresh(self, paths: Collection[str], *, may_have_moved: bool) -> set[str]:
        """Take in what the files hold now, and keep all else that is known. Returns what `Project.refresh` does.

        Where a file has come or gone, its project starts afresh, and "files" is among the changes.
        """
        changed: set[str] = set()
        for root, project in list(self._projects.items()):
            if may_have_moved and not project.has_the_same_files():
                del self._projects[root]
                self._checkers.pop(root, None)
                changed.add("files")
                continue
            for path in paths:
                changed |= (of_file := project.refresh(path))
                if of_file and root in self._checkers:
                    self._checkers[root].engine.forget(path)
        return changed

    def checker(self, root: str) -> "FileChecker":
        from portlint.scan.checking import FileChecker

        if root not in self._checkers:
            self._checkers[root] = FileChecker(self.project(root))
        return self._checkers[root]

    def outcomes(self, jobs: Iterable[Job], progress: Progress | None = None) -> dict[str, Outcome]:
        """By path. Whatever goes wrong with one file is that file's `failure`."""
        outcomes, sizes, waiting = {}, {}, []
        for job in jobs:
            found = self._without_engine(job)
            if isinstance(found, Outcome):
                outcomes[job.path] = found
            else:
                sizes[job.path] = found
                waiting.append(job)
        total, done, known = sum(sizes.values()), 0, dict[object, object]()
        for count, (job, outcome) in enumerate(self._checked(waiting, sizes), 1):
            outcomes[job.path] = outcome.sharing(known)
            done += sizes[job.path]
            if progress:
                progress(count, len(waiting), done / max(total, 1))
        return outcomes

    def updated(self, jobs: Iterable[Job], earlier: Mapping[str, Outcome]) -> dict[str, Outcome]:
        """The outcomes of another state, with those checked again that this one may change."""
        touched = (job for job in jobs if not earlier[job.path].holds_in(self.project(job.root)))
        return {**earlier, **self.outcomes(touched)}

    def _without_engine(self, job: Job) -> Outcome | int:
        """The outcome, or else the size of the file that the engine must check."""
        if job.build.fitting.reads_build and self.project(job.root).is_plain_code(job.path):  # the build needs it too
            return Outcome(holds_gpu_code=False)
        if self.store and (known := cache.recall(self.store, job, self.project(job.root))):
            return known
        try:
            words = ascii_of(data := self.files.read(job.path))
            is_of_concern = holds_gpu_code(job.path, words) or job.may_be_a_build_script(words)
            return len(plain_text(data)) if is_of_concern else Outcome(holds_gpu_code=False)
        except PortlintError as error:
            return Outcome(failure=str(error), is_text=not isinstance(error, BinaryFile))

    def _checked(self, jobs: list[Job], sizes: Mapping[str, int]) -> Iterator[tuple[Job, Outcome]]:
        count = min(self._workers, len(jobs), sum(sizes.values()) // _BYTES_PER_WORKER)
        if count < 2:
            return ((job, self._check(job)) for job in jobs)
        from portlint.scan.pool import in_workers

        importlib.import_module("portlint.scan.checking")  # once, for all workers
        for root in {job.root for job in jobs if job.build.fitting.reads_build}:
            _ = self.project(root).survey
        return in_workers(self._check, sorted(jobs, key=lambda job: -sizes[job.path]), count)

    def _check(self, job: Job) -> Outcome:
        checker = self.checker(job.root)
        try:
            outcome = on_deep_stack(lambda: checker.check(job))
        except Exception as error:
            if not isinstance(error, PortlintError):
                del self._checkers[job.root]  # what it remembers may be half built
            return Outcome(failure=describe_failure(error))
        if self.store:
            cache.remember(self.store, job, outcome)
        return outcome


def describe_failure(error: Exception) -> str:
    if isinstance(error, PortlintError):
        return str(error)
    if os.environ.get("PORTLINT_DEBUG"):
        import traceback

        traceback.print_exception(error)
    if isinstance(error, RecursionError):
        return "nested more deeply than the recursion limit allows"
    if isinstance(error, MemoryError):
        return "out of memory"
    return f"internal error ({type(error).__name__}: {error}); PORTLINT_DEBUG=1 shows where"
