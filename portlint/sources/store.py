"""JSON values kept on disk between runs. Whatever goes wrong with one, it is simply not there."""

import hashlib
import os
import re
import time
from collections.abc import Hashable
from contextlib import suppress
from typing import Any

import msgspec

from portlint.errors import PortlintError
from portlint.sources.files import read_file
from portlint.sources.writing import write_file

KEEP_DAYS = 30
_NAME_DIGITS = 24
_DAY = 24 * 60 * 60
_OWN_FILE = re.compile(r"[0-9a-f]{64}|\.portlint-[0-9a-f]+\.tmp")


def digest(*parts: str | bytes) -> str:
    encoded = (part.encode(errors="surrogatepass") if isinstance(part, str) else part for part in parts)
    return hashlib.sha256(b"\0".join(encoded)).hexdigest()


def _digest_of(key: object) -> str:
    return digest(msgspec.json.encode(key, order="deterministic"))


class Store:
    """One file a key: a checksum, a newline and the value. A value of another `version` fails its checksum."""

    def __init__(self, folder: str, version: str) -> None:
        self._folder = folder
        self._version = version
        self._is_tidy = False
        self._names: dict[Hashable, str] = {}
        self._named: dict[str, Any] = {}

    def get(self, key: object, kind: Any = Any, basis: object = None) -> Any:
        """The value is built as the type `kind` says; the file itself names no class.

        It is there only for the `basis` that it was put with. One with another basis takes its place.
        """
        with suppress(PortlintError, UnicodeError, msgspec.DecodeError):
            name = _digest_of(key)
            checksum, _, body = read_file(os.path.join(self._folder, name)).partition(b"\n")
            if checksum.decode() == self._checksum(name, basis, body):
                return msgspec.json.decode(body, type=kind)
        return None

    def put(self, key: object, value: object, basis: object = None) -> None:
        with suppress(PortlintError, OSError, UnicodeError):  # JSON cannot hold every path
            name, body = _digest_of(key), msgspec.json.encode(value)
            self._write(name, self._checksum(name, basis, body).encode() + b"\n" + body)
            if not self._is_tidy:
                self._is_tidy = True
                self._tidy()

    def name_for(self, value: Hashable) -> str:
        """Keep once what many values hold, and give a short name to stand in for it."""
        if value not in self._names:
            self._names[value] = name = digest(repr(value))[:_NAME_DIGITS]
            self.put(("named", name), value)
        return self._names[value]

    def named(self, name: str, kind: Any) -> Any:
        if self._named.get(name) is None:
            self._named[name] = self.get(("named", name), kind)
        return self._named[name]

    def _checksum(self, name: str, basis: object, body: bytes) -> str:
        return digest(self._version, name, msgspec.json.encode(basis), body)

    def _write(self, name: str, data: bytes) -> None:
        path = os.path.join(self._folder, name)
        if os.path.islink(path) or (os.path.exists(path) and not os.path.isfile(path)):
            os.remove(path)
        write_file(path, data, durable=False)

    def _tidy(self) -> None:
        """Once a day, drop old values. The file that hides the folder from git says when that was last done."""
        marker, now = os.path.join(self._folder, ".gitignore"), time.time()
        if os.path.exists(marker) and now - os.path.getmtime(marker) < _DAY:
            return
        self._write(".gitignore", b"*\n")
        for entry in os.scandir(self._folder):
            if _OWN_FILE.fullmatch(entry.name) and now - entry.stat().st_mtime > KEEP_DAYS * _DAY:
                os.remove(entry.path)
