"""Reports made by hand, so that the formats are tested apart from the analyses."""

from dataclasses import replace

from portlint.diagnostic import Edit, Effect, Finding, Fix, Label, Level, Span
from portlint.engine.result import Gap
from portlint.errors import PortlintError
from portlint.report import Entry, Report

ROOT = "/project"
WAVE64 = ("gfx90a", "gfx942")
HOSTILE_NAME = "src/a b,é:<img src=x onerror=alert(1)>%\n\x1b[2J.cu"
HOSTILE_TEXT = "</script><b>{0}</b> [a](b) 100%\r\n::error::\x1b]0;x\x07\u202e"

FILES = {
    "src/count.hip": """\
#include "../include/lanes.h"
typedef unsigned int mask_t;

__global__ void count(int *out, int keep) {
    mask_t votes = __ballot(keep);
    int tid = threadIdx.x;

    if (tid < 16)
        __syncthreads();
    __syncwarp(FULL_MASK);
    *out = __shfl_sync(FULL_MASK, votes, 0) + __any_sync(FULL_MASK, keep);
}
""",
    "include/lanes.h": "#define FULL_MASK 0xffffffff\n",
    HOSTILE_NAME: f"/* 😀 {HOSTILE_TEXT.replace(chr(10), '')} */ int lane;\n",
}


def label(path, line, words, text="", files=FILES):
    """A label on the first place where `words` stand in a line."""
    column = files[path].split("\n")[line - 1].index(words) + 1
    return Label(Span(f"{ROOT}/{path}", line, column, line, column + len(words)), text)


def finding(primary, **fields):
    defaults = {"rule": "inline-ptx", "level": Level.ERROR, "effect": Effect.BUILD, "targets": WAVE64}
    return Finding(primary=primary, **defaults | {"message": "it fails", "help": "mend it"} | fields)


def report_of(findings, files=FILES, **fields):
    def read_text(path):
        if (name := path.removeprefix(f"{ROOT}/")) not in files:
            raise PortlintError("no such file or directory")
        return files[name]

    defaults = {
        "targets": (*WAVE64, "gfx1100", "nvidia"),
        "rules": ("divergent-barrier", "inline-ptx", "lane-mask-32bit", "sync-mask-32bit"),
        "root": ROOT,
        "cwd": ROOT,
        "files_scanned": len(files),
    }
    entries = tuple(Entry(found, f"{number:016x}") for number, found in enumerate(findings))
    return Report(entries=entries, read_text=read_text, **defaults | fields)


def _at(line, words, text=""):
    return label("src/count.hip", line, words, text)


_FULL_MASK = label("include/lanes.h", 1, "0xffffffff", "`FULL_MASK` is 32 bits wide")
_NARROW_MASK = finding(
    _at(10, "__syncwarp", "HIP wants a 64-bit mask"),
    rule="sync-mask-32bit",
    message="a 32-bit mask does not compile",
    related=(_FULL_MASK,),
    cause=_FULL_MASK,
    help="make `FULL_MASK` 64 bits wide on AMD",
)
FINDINGS = [
    finding(
        _at(5, "votes", "lanes 32 to 63 are lost here"),
        rule="lane-mask-32bit",
        effect=Effect.WRONG_RESULT,
        message="`votes` keeps 32 of the ballot's 64 lanes",
        related=(_at(2, "unsigned int", "`mask_t` is 32 bits wide"), _at(5, "__ballot(keep)", "one bit for each lane")),
        help="make `votes` 64 bits wide",
        fix=Fix("Widen `votes`", (Edit(_at(5, "mask_t").span, "auto"),), safe=False),
        scope="count",
    ),
    finding(
        _at(9, "__syncthreads()", "only some threads get here"),
        rule="divergent-barrier",
        level=Level.WARNING,
        effect=Effect.HANG,
        message="`__syncthreads` is not reached by the whole block",
        flow=(_at(6, "threadIdx.x", "differs between threads"), _at(8, "tid < 16", "so this does too")),
        help="move the barrier out of the branch",
        guesses=("USE_TILES",),
    ),
    replace(_NARROW_MASK, fix=Fix("Drop the mask", (Edit(_at(10, "FULL_MASK").span, ""),), safe=True)),
    replace(_NARROW_MASK, primary=_at(11, "__shfl_sync")),
    replace(_NARROW_MASK, primary=_at(11, "__any_sync"), level=Level.NOTE, targets=("gfx1100",)),
]


def sample_report(**fields):
    gaps = {f"{ROOT}/src/count.hip": (Gap("syntax", 7, "a statement was not understood"),)}
    unreadable = {f"{ROOT}/src/locked.cu": "permission denied"}
    return report_of(FINDINGS, **{"gaps": gaps, "unreadable": unreadable, "suppressed": 2, "baselined": 1} | fields)


def hostile_report():
    """Every text that a scanned project controls tries to be more than text."""
    place = label(HOSTILE_NAME, 1, "lane", HOSTILE_TEXT)
    cause = label(HOSTILE_NAME, 1, "int", HOSTILE_TEXT)
    found = finding(place, message=HOSTILE_TEXT, help=HOSTILE_TEXT, related=(cause, cause), cause=cause)
    path = place.span.path
    return report_of([found, found], gaps={path: (Gap("syntax", 1, HOSTILE_TEXT),)}, unreadable={path: HOSTILE_TEXT})
