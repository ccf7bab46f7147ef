import codecs
import multiprocessing
import os
import signal
import sys
import time

import pytest
from workbench import ptx

from portlint import limits

SOURCE = "// café\n" + ptx()
SAVED_AS = {
    "crlf": SOURCE.replace("\n", "\r\n").encode(),
    "cr": SOURCE.replace("\n", "\r").encode(),
    "bom": codecs.BOM_UTF8 + SOURCE.encode(),
    "utf-16": SOURCE.encode("utf-16"),
    "utf-16-be-unmarked": SOURCE.encode("utf-16-be"),
    "latin-1": SOURCE.encode("latin-1"),
    "gbk": SOURCE.replace("café", "线程号").encode("gbk"),
    "no-last-newline": SOURCE.rstrip().encode(),
}
DAMAGED = {
    "half-written": "__global__ void k(int* out) {\n  if (out[",
    "conflict": "__global__ void k() {\n<<<<<<< HEAD\n  int a;\n=======\n  int b;\n>>>>>>> other\n}\n",
    "template": "{% for t in types %}\n__global__ void k_{{ t }}(@TYPE@* out) {}\n{% endfor %}\n",
    "includes-itself": '#include "bad.cu"\n__global__ void k() {}\n',
    "open-comment": "__global__ void k() {} /* portlint",
    "empty": "",
}
needs_fork = pytest.mark.skipif(sys.platform != "linux", reason="only forked workers inherit the test's hook")


@pytest.mark.parametrize("data", SAVED_AS.values(), ids=list(SAVED_AS))
def test_sources_as_people_save_them(bench, data):
    bench.write({"a.cu": SOURCE})
    expected = bench.scan(), bench.fingerprints()
    bench.write({"a.cu": data})
    assert (bench.scan(), bench.fingerprints()) == expected
    assert expected[0].places == ["a.cu:3"]


@pytest.mark.parametrize("text", DAMAGED.values(), ids=list(DAMAGED))
def test_a_damaged_source_changes_no_exit_code(bench, text):
    bench.write({"bad.cu": text, "good.cu": ptx()})
    run = bench.scan()
    assert (run.code, run.places) == (1, ["good.cu:2"])


def test_oddities_in_a_folder_are_skipped_but_fail_when_named(bench):
    bench.write({"good.cu": ptx(), "binary.cu": b"\x7fELF\0\0\1" + bytes(range(256))})
    os.mkfifo("pipe.cu")
    for target, link in (("nowhere", "dangling.cu"), ("loop.cu", "loop.cu"), (".", "again")):
        os.symlink(target, link)
    run = bench.scan()
    assert (run.code, run.places) == (1, ["good.cu:2"])
    for name in ("binary.cu", "pipe.cu", "dangling.cu", "loop.cu"):
        assert f"warning: {name}: skipped" in run.err
        named = bench.scan(name, "good.cu")
        assert (named.code, named.places) == (2, ["good.cu:2"])
        assert f"error: {name}: " in named.err


def test_a_file_past_a_limit_is_refused_by_name(bench):
    bench.write({"good.cu": ptx(), "huge.cu": ptx()})
    os.truncate("huge.cu", limits.FILE_BYTES + 1)
    run = bench.scan()
    assert (run.code, run.places) == (2, ["good.cu:2"])
    assert "error: huge.cu: larger than the file size limit of 32 MiB" in run.err


def test_file_names_stay_text(bench):
    bench.write({"\x1b[2J.cu": b"\0\1\2\3\4\5\6\7"})
    run = bench.scan()
    assert "\x1b" not in run.out + run.err
    assert "\\x1b[2J.cu" in run.err


def recurse(depth=0):
    return max(map(recurse, [depth + 1]))


@pytest.mark.parametrize(("fault", "cause"), [(recurse, "nested more deeply"), (lambda: 1 / 0, "internal error (Zero")])
def test_a_fault_in_one_file_costs_no_other(bench, before_check, fault, cause):
    bench.write({"a.cu": ptx(), "b.cu": ptx(), "c.cu": ptx()})
    before_check(lambda name: name == "b.cu" and fault())
    run = bench.scan()
    assert (run.code, run.paths) == (2, ["a.cu", "c.cu"])
    assert f"error: b.cu: {cause}" in run.err
    assert "Traceback" not in run.err


@needs_fork
@pytest.mark.parametrize(("deaths", "code", "paths"), [(1, 1, "abcd"), (2, 2, "acd")])
def test_a_dead_worker_is_survived(bench, before_check, eager_workers, deaths, code, paths):
    def die(name):
        if name == "b.cu" and multiprocessing.parent_process() and len(bench.read("deaths")) < deaths:
            bench.write({"deaths": bench.read("deaths") + b"x"})
            os.kill(os.getpid(), signal.SIGKILL)

    bench.write({f"{name}.cu": ptx() for name in "abcd"} | {"deaths": ""})
    before_check(die)
    run = bench.scan("--jobs", "2")
    assert (run.code, run.paths) == (code, [f"{name}.cu" for name in paths])
    assert ("b.cu: the process that checked it died twice (killed)" in run.err) == (deaths == 2)


@needs_fork
def test_ctrl_c_ends_the_workers_quietly(bench, before_check, eager_workers):
    def interrupt(name):
        if name == "a.cu":
            time.sleep(0.1)
            os.kill(multiprocessing.parent_process().pid, signal.SIGINT)
        time.sleep(60)

    bench.write({"a.cu": ptx(), "b.cu": ptx("longer_and_so_first")})
    before_check(interrupt)
    assert bench.scan("--jobs", "2") == (130, "", "")
    assert multiprocessing.active_children() == []
