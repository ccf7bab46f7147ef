"""What the files' findings were at a git revision."""

from collections.abc import Mapping, Sequence

from portlint.errors import PortlintError
from portlint.findings.identity import Identity
from portlint.scan.job import Job, Outcome
from portlint.scan.workspace import Workspace
from portlint.sources.git import git_root
from portlint.sources.paths import is_below
from portlint.sources.revision import Revision


class History:
    def __init__(self, revision: str, folder: str, workspace: Workspace) -> None:
        root = git_root(folder)
        if root is None:
            raise PortlintError(f"{folder}: not in a git repository, so there is no revision `{revision}`")
        self._root = root
        self._revision = Revision(root, revision)
        self._workspace = workspace.with_files(self._revision)

    def known(self, jobs: Sequence[Job], outcomes: Mapping[str, Outcome]) -> dict[str, list[Identity]]:
        """By today's path. A file is checked again only if it has findings and something that it reads changed."""
        jobs = [job for job in jobs if outcomes[job.path].findings and is_below(job.path, self._root)]
        former = {job.path: job._replace(path=path) for job in jobs if (path := self._revision.former_path(job.path))}
        then = self._workspace.updated((job for path, job in former.items() if job.path == path), outcomes)
        then |= self._workspace.outcomes(job for path, job in former.items() if job.path != path)
        return {path: [each.identity for each in then[job.path].findings] for path, job in former.items()}
