"""Writing a file so that an interruption leaves either the old or the new one."""

import os
import stat
from contextlib import suppress

from portlint.errors import PortlintError
from portlint.sources.files import cause_of


def write_file(path: str, data: bytes, *, durable: bool = True) -> None:
    """Keeps permissions, the owner where that is allowed, and a link that leads to the file."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:
                device.write(data)
        else:
            _replace(os.path.realpath(path), data, durable)
    except OSError as error:
        raise PortlintError(f"cannot write {path}: {cause_of(error)}") from None


def _replace(path: str, data: bytes, durable: bool) -> None:
    os.makedirs(folder := os.path.dirname(path), exist_ok=True)
    draft = os.path.join(folder, f".portlint-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            _copy_ownership(path, draft)
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)


def _copy_ownership(source: str, target: str) -> None:
    with suppress(FileNotFoundError):
        status = os.stat(source)
        with suppress(PermissionError, AttributeError):
            os.chown(target, status.st_uid, status.st_gid)
        os.chmod(target, stat.S_IMODE(status.st_mode))
