"""A scratch project, and the command run in it."""

import io
import json
import os
import re
import subprocess
import sys
from typing import NamedTuple

from portlint.cli import main

PTX_LINE = '  asm volatile("mov.u32 %0, %%laneid;" : "=r"(*out));\n'
CLEAN = "__global__ void fill(unsigned* out) {\n  out[threadIdx.x] = 1;\n}\n"
COMMAND = [sys.executable, "-m", "portlint"]

_CONCISE = re.compile(r"^(.+):(\d+):(\d+): (\w+)\[([\w-]+)\] ", re.MULTILINE)


def ptx(name="lane"):
    """A kernel with one `inline-ptx` error, on line 2."""
    return f"__global__ void {name}(unsigned* out) {{\n{PTX_LINE}}}\n"


def ballot(kind="unsigned"):
    """A kernel with a `lane-mask-32bit` error on line 2, if the type has 32 bits."""
    body = f"  {kind} votes = __ballot_sync(__activemask(), *out > 0);\n  *out = __popcll(votes);\n"
    return f"__global__ void vote(int* out) {{\n{body}}}\n"


def guarded(condition):
    """The `inline-ptx` error stands on line 3, for the targets on which the condition holds."""
    return f"#if {condition}\n{ptx()}#endif\n"


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def places(self):
        return [f"{path}:{line}" for path, line, *_ in _CONCISE.findall(self.out)]

    @property
    def paths(self):
        return [path for path, *_ in _CONCISE.findall(self.out)]

    @property
    def kinds(self):
        return [f"{level}[{rule}]" for *_, level, rule in _CONCISE.findall(self.out)]


class Workbench:
    def __init__(self, root, monkeypatch, capture):
        self.root = root
        self._monkeypatch = monkeypatch
        self._capture = capture

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        return (self.root / name).read_bytes()

    def run(self, *arguments, stdin=None):
        if stdin is not None:
            self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        self._capture.readouterr()
        code = main([os.fspath(argument) for argument in arguments])
        out, err = self._capture.readouterr()
        return Run(code, out.decode(errors="replace"), err.decode(errors="replace"))

    def scan(self, *arguments, stdin=None):
        return self.run("scan", "--format", "concise", *arguments, stdin=stdin)

    def fingerprints(self, *arguments):
        return [entry["fingerprint"] for entry in json.loads(self.run("scan", "--format", "gitlab", *arguments).out)]

    def git(self, *arguments, check=True):
        return subprocess.run(["git", *arguments], cwd=self.root, check=check, capture_output=True, text=True)

    def commit(self, files):
        self.write(files)
        self.git("init", "--quiet", "--initial-branch=main")
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", "Change")
