import os

import pytest
from workbench import ptx


def test_files_are_chosen_by_content(bench):
    bench.write({name: ptx() for name in ("a.CU", "b.h", "c.cu.in", "dir é/d d.hip", "notes.txt")})
    bench.write({"host.cpp": "int main() {}\n", "setup.py": "print(1)\n"})
    run = bench.scan()
    assert run.paths == ["a.CU", "b.h", "c.cu.in", "dir é/d d.hip"]
    assert "2 files held no GPU code" in run.err
    assert bench.scan("notes.txt").paths == ["notes.txt"]


@pytest.mark.parametrize("in_git", [False, True])
def test_ignored_files_are_left_out_unless_named(bench, in_git):
    if in_git:
        bench.commit({})
    names = ("build/a.cu", "src/b_gen.cu", "src/kept_gen.cu", "src/c.cu", ".venv/d.cu", "env/site-packages/e.cu")
    bench.write({name: ptx() for name in names})
    bench.write({".gitignore": "\ufeffbuild/\r\n*_gen.cu\r\n", "src/.gitignore": "!kept_gen.cu\n"})
    assert bench.scan().paths == bench.scan("src").paths == ["src/c.cu", "src/kept_gen.cu"]
    assert bench.scan("build", "src/b_gen.cu").paths == ["build/a.cu", "src/b_gen.cu"]


def test_tracked_files_count_and_deleted_ones_do_not(bench):
    bench.commit({"a.hip": ptx(), "gone.cu": ptx()})
    bench.write({".gitignore": "*.hip\n", "made.hip": ptx(), "inner/b.cu": ptx()})
    bench.git("init", "inner")
    os.remove("gone.cu")
    run = bench.scan()
    assert (run.code, run.paths) == (1, ["a.hip", "inner/b.cu"])


@pytest.mark.parametrize(
    "pattern", ["nv", "nv/", "src/nv", "./src/nv/", "src/nv/*", "**/nv/**", "b.*", "{root}/src/nv"]
)
def test_exclude_patterns(bench, pattern):
    bench.write({"src/a.cu": ptx(), "src/nv/b.cu": ptx()})
    assert bench.scan("--exclude", pattern.format(root=bench.root)).paths == ["src/a.cu"]


@pytest.mark.parametrize("named", ["nv/b.cu", "nv"])
def test_excludes_reach_named_paths_only_by_force(bench, named):
    bench.write({"nv/b.cu": ptx(), "portlint.toml": 'exclude = ["nv"]'})
    assert bench.scan(named).paths == ["nv/b.cu"]
    assert bench.scan(named, "--force-exclude")[:2] == (0, "")


def test_excludes_do_not_match_above_the_project(bench):
    bench.write({"a.cu": ptx()})
    assert bench.scan("--exclude", bench.root.name, "--force-exclude", "a.cu").paths == ["a.cu"]


def test_a_file_reached_twice_is_reported_once(bench):
    bench.write({"src/real.cu": ptx()})
    os.symlink("src/real.cu", "alias.cu")
    os.symlink("src", "shortcut")
    assert bench.scan(".", "src", "shortcut/real.cu").paths == ["src/real.cu"]


def test_a_folder_elsewhere_is_its_own_project(bench, monkeypatch, tmp_path):
    bench.write(
        {"src/a.cu": '#include "lib/off.h"\n#if !OFF\n' + ptx() + "#endif\n", "include/lib/off.h": "#define OFF 1\n"}
    )
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    assert bench.scan(bench.root)[:2] == (0, "")
    assert bench.scan(bench.root / "src").paths == [str(bench.root / "src/a.cu")]
