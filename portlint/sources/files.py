"""The one door to the disk, so that standard input and git revisions can stand in for it."""

import os
import stat
from collections.abc import Mapping

from portlint import limits
from portlint.errors import LimitExceeded, PortlintError


class FileSystem:
    """The working tree. All paths are absolute and normalised."""

    def read(self, path: str) -> bytes:
        """Return the file's bytes, or raise a PortlintError that names the cause but not the path."""
        try:
            status = os.stat(path)
            # Opening a pipe would wait for a writer.
            if not stat.S_ISREG(status.st_mode):
                raise PortlintError("not a regular file")
            if status.st_size > limits.FILE_BYTES:
                raise LimitExceeded(f"larger than the file size limit of {limits.FILE_BYTES >> 20} MiB")
            with open(path, "rb") as file:
                return file.read()
        except OSError as error:
            raise PortlintError((error.strerror or str(error)).lower()) from None

    def is_file(self, path: str) -> bool:
        return os.path.isfile(path)

    def walk(self, root: str) -> list[str]:
        """Return the project's files below `root`, sorted."""
        found: list[str] = []
        for folder, subfolders, names in os.walk(root):
            subfolders[:] = [name for name in subfolders if not name.startswith(".")]
            found += (os.path.join(folder, name) for name in names)
        return sorted(found)


class Overlay(FileSystem):
    """Another file system, with some files' bytes replaced or added."""

    def __init__(self, base: FileSystem, files: Mapping[str, bytes]) -> None:
        self._base = base
        self._files = files

    def read(self, path: str) -> bytes:
        return self._files[path] if path in self._files else self._base.read(path)

    def is_file(self, path: str) -> bool:
        return path in self._files or self._base.is_file(path)

    def walk(self, root: str) -> list[str]:
        added = (path for path in self._files if path.startswith(os.path.join(root, "")))
        return sorted({*self._base.walk(root), *added})
