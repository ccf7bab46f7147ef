"""What a file's surroundings say: where its includes lead, and who includes it."""

import os
import re
from bisect import insort
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

from portlint.errors import PortlintError
from portlint.sources.comments import without_comments
from portlint.sources.files import FileSystem
from portlint.sources.kinds import GPU_SUFFIXES, UNIT_SUFFIXES, ascii_of, holds_gpu_code, is_c_family, source_suffix
from portlint.sources.paths import relative
from portlint.sources.questions import BUNDLES, Question, members_of
from portlint.sources.store import Store, digest
from portlint.sources.text import decode, plain_text

_INCLUDE = re.compile(r'#[ \t]*include[ \t]*([<"][^>"\n]+[>"])')
_LONGEST_INCLUDE = 4096
_MOST_SEARCHES = 60  # for a word in all files; a table of all words takes as long to make
_ONLY_WORDS = bytes(byte if byte == ord("_") or bytes([byte]).isalnum() else ord(" ") for byte in range(256))
_AMD_FOLDERS, _NVIDIA_FOLDERS = {"hip", "rocm", "amd"}, {"cuda", "nvidia"}
_INTEGER = r"(?:(?:unsigned|long|int|(?:std::)?u?int\d+_t)\b\s*)+"
_LANE_NAME = r"\w*(?:WARP|WAVE|MASK|LANE|[Ww]arp|[Ww]ave|Mask)\w*"
_OFFER = re.compile(
    rf"typedef\s+{_INTEGER}(\w+)\s*;|using\s+(\w+)\s*=\s*{_INTEGER};"
    rf"|define[ \t]+({_LANE_NAME})[ \t]+[^\s/]+|constexpr\s+{_INTEGER}({_LANE_NAME})\s*=[^;]*;"
)


def _code(text: str) -> str:
    return without_comments(text).replace("\\\n", "")


def _is_a_bare_header(name: str) -> bool:
    """Of a path from the project's root. It is named like those of the standard library, as `include/nv/target` is."""
    folders, _, base = name.rpartition("/")
    return "." not in base and "include" in folders.split("/")


def _nearness(path: str, to: str) -> tuple[int, int]:
    return len(os.path.commonpath([path, to])), -len(path)


def _one_for_each_vendor(paths: list[str], folder: str, tail: str) -> list[str]:
    """AMD's and NVIDIA's header, where folders such as `hip` and `cuda` are equally near and offer one each."""
    if len(paths) < 2:
        return []
    ranked = sorted(paths, key=lambda path: _nearness(path, folder), reverse=True)
    nearest = _nearness(ranked[0], folder)[0]
    rivals = [path for path in ranked if _nearness(path, folder)[0] == nearest]
    common = len(os.path.commonpath(rivals))
    own = {path: set(re.split(r"[^a-z]+", path[common : -len(tail)].lower())) for path in rivals}
    amd = [path for path in rivals if own[path] & _AMD_FOLDERS and not own[path] & _NVIDIA_FOLDERS]
    nvidia = [path for path in rivals if own[path] & _NVIDIA_FOLDERS and not own[path] & _AMD_FOLDERS]
    return [amd[0], nvidia[0]] if amd and nvidia else []


class Project:
    """Answers about the tree below `root`. They never depend on which files are being scanned."""

    def __init__(self, root: str, files: FileSystem, store: Store | None = None) -> None:
        self.root = root
        self.files = files
        self._store = store
        self._answers: dict[Question, str] = {}
        self._includers_by_name: dict[str, dict[str, list[str]]] = {}  # for all headers of one name at once
        self._searches = 0
        self._indexes: dict[str, tuple[Callable[[str], list[str]], dict[str, list[str]]]] = {}

    def answer(self, question: Question) -> str:
        """A result stays valid as long as the questions behind it get the same answers."""
        if question not in self._answers:
            self._answers[question] = self._work_out(question)
        return self._answers[question]

    def has_the_same_files(self) -> bool:
        """Whether none has come or gone that it may have looked for. If one has, make a new project."""
        if "paths" in vars(self) and self.paths != self.files.walk(self.root):
            return False
        includes = [(question, answer) for question, answer in self._answers.items() if question[0] == "include"]
        return all(self._work_out(question) == answer for question, answer in includes)

    def refresh(self, path: str) -> set[str]:
        """Take in what a file holds now. Returns what changed of it: "text", and the titles of indexes."""
        then = self._answers.pop(("text", path), None)
        changed = set() if then is not None and then == self.answer(("text", path)) else {"text"}
        self._answers.pop(("suppliers", path), None)
        if changed:
            self._forget(answers=("texts",))
        if path in vars(self).get("_stamps", ()):
            self._stamps[path] = self.files.stamp(path)
        for title, (read, index) in self._indexes.items():
            if path in index and (entry := list(dict.fromkeys(read(path)))) != index[path]:
                if title == "words":
                    self._mention_anew(path, set(index[path][0].split()), set(entry[0].split()))
                index[path] = entry
                changed.add(title)
        if "includes" in changed:
            self._includers_by_name.clear()
            self._forget(answers=("includers",), tables=("_includes_by_name",))
        if "offers" in changed:
            self._forget(answers=("suppliers",), tables=("_offers",))
        if "gpu" in changed:
            self._forget(tables=("gpu_files",))
        return changed

    def _forget(self, answers: tuple[str, ...] = (), tables: tuple[str, ...] = ()) -> None:
        self._answers = {question: answer for question, answer in self._answers.items() if question[0] not in answers}
        for table in tables:
            vars(self).pop(table, None)

    def _mention_anew(self, path: str, before: set[str], after: set[str]) -> None:
        """Nearly every edit changes a word, and the table takes long to make."""
        for word in before ^ after:
            self._answers.pop(("mentions", word), None)
            if "_mentions" not in vars(self):
                continue
            if word in after:
                insort(self._mentions.setdefault(word, []), path)
            elif self._mentions[word] == [path]:
                del self._mentions[word]
            else:
                self._mentions[word].remove(path)

    def _work_out(self, question: Question) -> str:
        kind, *subject = question
        if kind == "text":
            return self._digest(subject[0])
        if kind in BUNDLES:
            return digest(repr([self.answer(member) for member in members_of(question)]))
        if kind == "includers":
            return "\0".join(self._includers(subject[0]))
        if kind == "suppliers":
            return "\0".join(self._suppliers(subject[0]))
        if kind == "mentions":
            return "\0".join(self._files_that_mention(subject[0]))
        return self._resolve(subject[0], subject[1], [folder for folder in subject[2].split("\0") if folder])

    def includers(self, path: str) -> list[str]:
        return [includer for includer in self.answer(("includers", path)).split("\0") if includer]

    def included_by(self, path: str) -> list[str]:
        return [header for written in self._includes.get(path, ()) for header in self._headers(path, written) if header]

    def _headers(self, includer: str, written: str) -> list[str]:
        return self.answer(("include", os.path.dirname(includer), written, "")).split("\0")

    def read(self, path: str) -> bytes:
        data = self.files.read(path)
        question, answer = ("text", path), digest(data)
        if self._answers.setdefault(question, answer) != answer:
            # Saved again during the scan: no result that rests on either text may be kept.
            self._answers[question] = os.urandom(8).hex()
            self._forget(answers=("texts",))
        return data

    def text(self, path: str) -> str:
        return self.decoded(self.read(path))

    def decoded(self, data: bytes) -> str:
        """The encoding is kept between runs, since loading its detector takes longer than checking a file."""
        key = ("encoding", digest(data))
        known = self._store and self._store.get(key, str)
        if self._store and not known:
            self._store.put(key, decode(data).encoding)
        return plain_text(data, known or None)

    def includes_in(self, path: str) -> list[str]:
        """The names that a file includes, with their quotes or brackets."""
        text = self.files.text_or_nothing(path)
        # Includes stand near the top, so most of the text need not be searched for comments.
        last = text.rfind("include")
        return _INCLUDE.findall(_code(text[: last + _LONGEST_INCLUDE])) if last >= 0 else []

    def _bytes_or_nothing(self, path: str) -> bytes:
        try:
            return self.files.read(path)
        except PortlintError:
            return b""

    def _digest(self, path: str) -> str:
        try:
            return digest(self.files.read(path))
        except PortlintError:
            return ""

    def _resolve(self, folder: str, written: str, search: list[str]) -> str:
        name, quoted = written[1:-1].replace("\\", "/"), written[0] == '"'
        for start in [folder] * quoted + search:
            if self.files.is_file(path := os.path.normpath(os.path.join(start, name))):
                return path
        tail = os.sep + os.path.normpath(re.sub(r"^(\.\.?/)+", "", name))
        matches = [path for path in self._by_name.get(os.path.basename(tail), ()) if path.endswith(tail)]
        if pair := _one_for_each_vendor(matches, folder, tail):
            return "\0".join(pair)
        if not quoted and "/" not in name:
            # <math.h> means the system's, not some utils/math.h, unless it lies where a build would look.
            matches = [path for path in matches if self._is_on_usual_path(os.path.dirname(path), folder, name)]
        return max(matches, key=lambda path: _nearness(path, folder), default="")

    @staticmethod
    def _is_on_usual_path(home: str, folder: str, name: str) -> bool:
        return home == folder or os.path.basename(home) in ("include", "includes", "inc") or name.endswith(".cuh")

    def _includers(self, path: str) -> list[str]:
        name = os.path.basename(path)
        if name not in self._includers_by_name:
            by_header: dict[str, list[str]] = {}
            for includer, written in self._includes_by_name.get(name, ()):
                for header in self._headers(includer, written):
                    by_header.setdefault(header, []).append(includer)
            self._includers_by_name[name] = by_header
        return [includer for includer in self._includers_by_name[name].get(path, ()) if includer != path]

    def _suppliers(self, path: str) -> list[str]:
        """`name header` for each integer type or width that a file uses, and that all headers define alike."""
        offers, text = [], ""
        with suppress(PortlintError):
            text = self.decoded(self.files.read(path))
        for name in sorted(self._offers.keys() & set(re.findall(r"\w+", _code(text)))):
            headers = {header: lines for header, lines in self._offers[name].items() if header != path}
            if len({tuple(lines) for lines in headers.values()}) == 1:
                offers.append(f"{name} {max(headers, key=lambda header: _nearness(header, path))}")
        return offers

    @cached_property
    def _offers(self) -> dict[str, dict[str, list[str]]]:
        offers: dict[str, dict[str, list[str]]] = {}
        for header, lines in self._index("offers", self._offered_by).items():
            for line in lines:
                if match := _OFFER.match(line):
                    offers.setdefault(match[match.lastindex or 0], {}).setdefault(header, []).append(line)
        return offers

    def _offered_by(self, path: str) -> list[str]:
        text = "" if source_suffix(path) in UNIT_SUFFIXES else self.files.text_or_nothing(path)
        return [" ".join(match[0].split()) for match in _OFFER.finditer(_code(text))]

    def _files_that_mention(self, word: str) -> list[str]:
        self._searches += 1
        if self._searches > _MOST_SEARCHES:
            return self._mentions.get(word, [])
        wanted = f" {word} "
        return [path for path, (words,) in self._index("words", self._words_in).items() if wanted in words]

    @cached_property
    def _mentions(self) -> dict[str, list[str]]:
        files: dict[str, list[str]] = {}
        for path, (words,) in self._index("words", self._words_in).items():
            for word in words.split():
                files.setdefault(word, []).append(path)
        return files

    def _words_in(self, path: str) -> list[str]:
        text = self._bytes_or_nothing(path).replace(b"\0", b"").translate(_ONLY_WORDS)
        return [b" ".join([b"", *sorted(set(text.split())), b""]).decode()]

    @cached_property
    def gpu_files(self) -> dict[str, bool]:
        """The C and C++ files with GPU code, and for each whether it may define a kernel."""
        marked = self._index("gpu", self._gpu_marks).items()
        return {path: "kernels" in marks for path, marks in marked if "kernels" in marks or "code" in marks}

    def is_plain_code(self, path: str) -> bool:
        """A C or C++ file that was read, and holds no GPU code."""
        return self._index("gpu", self._gpu_marks).get(path) == ["plain"]

    def _gpu_marks(self, path: str) -> list[str]:
        text = "" if source_suffix(path) in GPU_SUFFIXES else ascii_of(self._bytes_or_nothing(path))
        has_kernels = source_suffix(path) in (".cu", ".hip") or "__global__" in text
        return ["kernels"] if has_kernels else ["code"] if holds_gpu_code(path, text) else ["plain"] if text else []

    @cached_property
    def _stamps(self) -> dict[str, str]:
        return {path: self.files.stamp(path) for path in self._sources}

    @cached_property
    def paths(self) -> list[str]:
        return self.files.walk(self.root)

    @cached_property
    def _sources(self) -> list[str]:
        return [path for path in self.paths if is_c_family(path)]

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for path in self._sources + [path for path in self.paths if _is_a_bare_header(relative(path, self.root))]:
            paths.setdefault(os.path.basename(path), []).append(path)
        return paths

    @cached_property
    def _includes(self) -> dict[str, list[str]]:
        return self._index("includes", self.includes_in)

    @cached_property
    def _includes_by_name(self) -> dict[str, list[tuple[str, str]]]:
        includes: dict[str, list[tuple[str, str]]] = {}
        for path, names in self._includes.items():
            for written in names:
                includes.setdefault(written[1:-1].replace("\\", "/").rpartition("/")[2], []).append((path, written))
        return includes

    def _index(self, title: str, read: Callable[[str], list[str]]) -> dict[str, list[str]]:
        """What `read` finds in each source. Only files that changed since the last run are read."""
        if title in self._indexes:
            return self._indexes[title][1]
        key = f"{title} {self.root}"
        known = (self._store and self._store.get(key)) or {}
        index: dict[str, list[Any]] = {}
        for path, stamp in self._stamps.items():
            is_known = stamp and path in known and known[path][0] == stamp
            index[path] = known[path] if is_known else [stamp, list(dict.fromkeys(read(path)))]
        if self._store and index != known:
            self._store.put(key, index)
        self._indexes[title] = read, {path: names for path, (_, names) in index.items()}
        return self._indexes[title][1]
