"""The command that compares findings on real packages, as far as it works without the network."""

import hashlib
import io
import sys
import tarfile
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parent.parent))  # `corpus` is not installed

from corpus.compare import Reported, differences, main
from corpus.packages import Package, choose, unpack
from portlint.errors import PortlintError


@pytest.fixture
def archive(tmp_path):
    names = ["csrc/a.cu", "csrc/sub/b.h", "csrc/setup.py", "docs/c.cu", "csrc/../../outside.cu"]
    with tarfile.open(tmp_path / "demo.tar.gz", "w:gz") as tar:
        for name in names:
            member = tarfile.TarInfo(f"demo-1.0/{name}")
            member.size = len(name)
            tar.addfile(member, io.BytesIO(name.encode()))
    return tmp_path / "demo.tar.gz"


def test_only_sources_in_the_kept_folders_are_unpacked(archive, tmp_path):
    package = Package("demo", "demo==1.0", hashlib.sha256(archive.read_bytes()).hexdigest(), ["csrc"])
    unpack(package, archive, tmp_path / "out")
    written = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()}
    assert written == {"demo.tar.gz", "out/csrc/a.cu", "out/csrc/sub/b.h"}
    assert (tmp_path / "out/csrc/a.cu").read_text() == "csrc/a.cu"


def test_an_archive_with_another_checksum_is_refused(archive, tmp_path):
    with pytest.raises(PortlintError, match="does not have the pinned checksum"):
        unpack(Package("demo", "demo==1.0", "0" * 64, ["csrc"]), archive, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_large_package_must_be_named():
    assert "flash-attn" not in [package.name for package in choose([])]
    assert [package.name for package in choose(["flash-attn"])] == ["flash-attn"]


def test_an_unknown_package_is_one_line_and_exit_2(capsys):
    assert main(["mamb"]) == 2
    assert capsys.readouterr().err == "error: unknown package `mamb`; did you mean `mamba`?\n"


def test_differences_ignore_wording():
    kept, lost, added = (Reported("a.cu", line, 3, "inline-ptx", "error", ("gfx942",)) for line in (1, 2, 3))
    assert list(differences("demo", {kept: "old", lost: "gone"}, {kept: "new", added: "come"})) == [
        "- demo/a.cu:2:3: error[inline-ptx] gone",
        "+ demo/a.cu:3:3: error[inline-ptx] come",
        "demo: 1 added, 1 lost, 2 in all",
    ]
