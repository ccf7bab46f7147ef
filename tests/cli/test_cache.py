import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from workbench import CLEAN, COMMAND, ballot, guarded, ptx

import portlint
from portlint.report import render
from portlint.scan import cache
from portlint.sources.project import Project

CASES = Path(__file__).parents[2] / "corpus" / "cases"
USES_MASK = '#include "mask.h"\n' + ballot("mask_t")
ON_64_LANES = ("--target", "gfx942")


def entries(folder):
    return list(Path(folder).glob("**/portlint-results/[0-9a-f]*"))


def test_only_what_changed_is_checked_again(bench, checked):
    bench.write({"a.hip": USES_MASK, "mask.h": "typedef unsigned long long mask_t;\n", "b.cu": CLEAN})
    assert bench.scan(*ON_64_LANES) == bench.scan(*ON_64_LANES)
    assert checked == ["a.hip", "b.cu"]
    bench.write({"mask.h": "typedef unsigned           mask_t;\n"})
    assert bench.scan(*ON_64_LANES).places == ["a.hip:3"]
    assert checked[2:] == ["a.hip"]
    assert sorted(os.listdir()) == ["a.hip", "b.cu", "mask.h"]


def test_a_header_that_was_looked_for_in_vain_counts(bench):
    bench.write({"a.hip": USES_MASK})
    assert bench.scan(*ON_64_LANES).places == []
    bench.write({"far/away/mask.h": "typedef unsigned mask_t;\n"})
    assert bench.scan(*ON_64_LANES).places == ["a.hip:3"]


def test_a_header_without_a_suffix_is_found_below_an_include_folder(bench):
    bench.write({"a.hip": "#include <gpu/mask>\n" + ballot("mask_t"), "tools/gpu/mask": "typedef unsigned mask_t;\n"})
    assert bench.scan(*ON_64_LANES).places == []
    bench.write({"library/include/gpu/mask": "typedef unsigned mask_t;\n"})
    assert bench.scan(*ON_64_LANES).places == ["a.hip:3"]


def test_an_include_folder_above_the_project_makes_no_file_a_header(bench, monkeypatch):
    user = "#include <gpu/mask>\n" + ballot("mask_t")
    bench.write({"include/checkout/a.hip": user, "include/checkout/tools/gpu/mask": "typedef unsigned mask_t;\n"})
    monkeypatch.chdir("include/checkout")
    assert bench.scan(*ON_64_LANES).places == []


def test_one_of_many_headers_counts_and_they_are_stored_as_one(bench, checked):
    headers = {f"library/h{number}.h": "\n" for number in range(300)}
    includes = "".join(f'#include "{name}"\n' for name in headers)
    bench.write({"a.hip": '#include "all.h"\n' + USES_MASK, "all.h": includes, **headers})
    assert bench.scan(*ON_64_LANES).places == bench.scan(*ON_64_LANES).places == []
    assert checked == ["a.hip"]
    (entry,) = (text for path in entries(os.environ["XDG_CACHE_HOME"]) if '"texts"' in (text := path.read_text()))
    assert entry.count(os.getcwd()) < 20
    bench.write({"library/h7.h": "typedef unsigned mask_t;\n"})
    assert bench.scan(*ON_64_LANES).places == ["a.hip:4"]
    os.rename("library/h7.h", "library/gone.h")
    assert bench.scan(*ON_64_LANES).places == []


def test_what_many_files_rest_on_is_stored_once(bench, checked, tmp_path):
    headers = {f"library/header{number}.h": "\n" for number in range(100)}
    users = {f"{name}.cu": '#include "all.h"\n' + ptx() for name in "abc"}
    bench.write({"all.h": "".join(f'#include "{name}"\n' for name in headers), **headers, **users})
    first = bench.scan()
    assert bench.scan() == first
    (shared,) = (path for path in entries(tmp_path) if re.search(r'"texts".*header7\.h', path.read_text()))
    shared.unlink()
    assert bench.scan() == bench.scan() == first
    assert checked == list(users) * 2


def test_the_last_sarif_log_is_kept_while_it_would_be_the_same(bench, monkeypatch):
    made = []
    monkeypatch.setattr("portlint.scan.cache.render", lambda *arguments: made.append(1) or render(*arguments))

    def is_made_anew(*flags):
        expected = bench.run("scan", "--format", "sarif", "--no-cache", *flags)
        made.clear()
        assert bench.run("scan", "--format", "sarif", *flags) == expected
        return bool(made)

    bench.write({"a.cu": ptx(), "b.cu": ballot()})
    assert [is_made_anew(), is_made_anew()] == [True, False]
    assert is_made_anew("--select", "inline-ptx")
    assert is_made_anew("b.cu")
    bench.write({"b.cu": "\n" + ballot()})
    assert [is_made_anew("b.cu"), is_made_anew("b.cu")] == [True, False]


def test_no_finding_depends_on_what_the_engine_drops_to_make_room(bench, monkeypatch):
    folders = sorted(CASES.glob("*/*header*/"))[:6]
    bench.write({str(file.relative_to(CASES)): file.read_bytes() for case in folders for file in case.rglob("*.*")})
    expected = portlint.check(no_cache=True)
    assert expected
    monkeypatch.setattr("portlint.engine.room._MOST_REMEMBERED", 0)
    monkeypatch.setattr("portlint.engine.room._MOST_VIEW_BYTES", 100_000)
    assert portlint.check(no_cache=True) == expected


def test_a_new_includer_counts(bench):
    bench.write({"lane.cuh": ptx(), "a.cu": '#ifndef USE_ROCM\n#include "lane.cuh"\n#endif\n'})
    assert bench.scan("lane.cuh").places == []
    bench.write({"b.cu": '#include "lane.cuh"\n'})
    assert bench.scan("lane.cuh").places == ["lane.cuh:2"]


def test_settings_and_version_count(bench, checked, monkeypatch):
    bench.write({"a.cu": guarded("FAST")})
    assert [bench.scan(*flags).code for flags in (["-DFAST"], ["-UFAST"], ["-DFAST", "--target=sm_80"])] == [1, 0, 0]
    monkeypatch.setattr("portlint.scan.cache._program_digest", lambda _: "another version")
    bench.scan("-DFAST")
    assert len(checked) == 4


def test_an_edit_of_portlint_itself_is_a_new_version(tmp_path, monkeypatch):
    module, version = tmp_path / "module.py", cache._program_digest.__wrapped__
    monkeypatch.setattr("portlint.sources.files._CLOCK_TICK_SECONDS", -1)
    monkeypatch.setattr(cache, "_program_files", lambda: [str(module)])
    versions = []
    for text in ("LIMIT = 1", "LIMIT = 20", "LIMIT = 1"):
        module.write_text(text)
        versions += [version(str(tmp_path / "kept")) for _ in range(2)]
    assert [each == versions[0] for each in versions] == [True, True, False, False, True, True]


def test_a_file_saved_during_its_check_is_not_remembered(bench, before_check):
    bench.write({"a.cu": ptx()})
    before_check(lambda _: bench.write({"a.cu": CLEAN}))
    assert bench.scan().code == 0
    before_check(lambda _: None)
    bench.write({"a.cu": ptx()})
    assert bench.scan().code == 1


def test_the_include_index_is_kept(bench, monkeypatch):
    monkeypatch.setattr("portlint.sources.files._CLOCK_TICK_SECONDS", -1)
    bench.write({"lane.cuh": ptx(), "a.cu": '#include "lane.cuh"\n', "b.cu": CLEAN})
    bench.scan("lane.cuh")
    read, includes_in = [], Project.includes_in
    monkeypatch.setattr(Project, "includes_in", lambda self, path: read.append(path) or includes_in(self, path))
    bench.write({"b.cu": "\n" + CLEAN})
    assert bench.scan("lane.cuh").places == ["lane.cuh:2"]
    assert read == [str(bench.root / "b.cu")]


@pytest.mark.parametrize(
    "damage", [lambda data: data[:90], lambda data: data.replace(b"error", b"note"), lambda _: b"\xff"]
)
def test_a_damaged_cache_is_rebuilt(bench, checked, damage):
    bench.write({"a.cu": ptx()})
    first = bench.scan("--cache-dir", ".cache")
    for entry in entries(".cache"):
        entry.write_bytes(damage(entry.read_bytes()))
    assert bench.scan("--cache-dir", ".cache") == bench.scan("--cache-dir", ".cache") == first
    assert checked == ["a.cu", "a.cu"]


def test_a_cache_that_cannot_or_must_not_be_written(bench, tmp_path):
    bench.write({"a.cu": ptx(), "file": ""})
    assert bench.scan("--cache-dir", "file/cache") == bench.scan("--no-cache")
    assert entries(tmp_path) == []


def test_a_committed_cache_is_not_believed(bench, checked):
    bench.commit({"a.cu": ptx()})
    bench.scan("--cache-dir", "kept")
    assert bench.git("status", "--porcelain").stdout == ""
    bench.git("add", "--force", "kept")
    assert "cache not used, because git tracks files in it" in bench.scan("--cache-dir", "kept").err
    assert checked == ["a.cu", "a.cu"]


def test_old_entries_are_dropped(bench):
    bench.write({"a.cu": ptx(), "kept/portlint-results/" + "0" * 64: "", "kept/portlint-results/mine.txt": ""})
    for path in Path("kept/portlint-results").iterdir():
        os.utime(path, (0, 0))
    bench.scan("--cache-dir", "kept")
    assert {"0" * 64, "mine.txt"} & set(os.listdir("kept/portlint-results")) == {"mine.txt"}


def test_concurrent_runs_agree_and_a_cached_one_imports_no_analysis(bench):
    bench.write({f"{name}.cu": ptx() for name in "abcdef"})
    runs = [subprocess.Popen([*COMMAND, "scan"], stdout=subprocess.PIPE, text=True) for _ in range(3)]
    outputs = {run.communicate()[0] for run in runs}
    cached = subprocess.run([sys.executable, "-X", "importtime", *COMMAND[1:], "scan"], capture_output=True, text=True)
    assert outputs == {cached.stdout}
    assert "Found 6 errors" in cached.stdout
    assert [name for name in ("portlint.facts", "portlint.preprocess", "tree_sitter") if name in cached.stderr] == []


def test_batching_order_workers_and_cache_change_no_finding(bench, eager_workers):
    chance = random.Random(7)
    cases = chance.sample(sorted(CASES.glob("*/*")), 40) + sorted(CASES.glob("*/*header*/"))[:10]
    files = sorted({file for case in cases for file in (case, *case.rglob("*")) if file.is_file()})
    names = [str(file.relative_to(CASES)) for file in files]
    bench.write({name: file.read_bytes() for name, file in zip(names, files, strict=True)})
    expected = portlint.check(no_cache=True)
    assert len({finding.rule for finding in expected}) >= 5
    assert portlint.check(jobs=3) == expected
    assert portlint.check() == expected
    chance.shuffle(names)
    batches = [finding for start in range(5) for finding in portlint.check(*names[start::5], no_cache=True)]
    assert sorted(batches, key=lambda finding: finding.primary.span.path) == expected
