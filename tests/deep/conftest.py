import json

import pytest
from labelled import scan


@pytest.fixture
def deep_scan(tmp_path):
    """Writes the files, or one text as `a.cu`, and gives the JSON report of `--deep`."""

    def run(files, *flags, target="gfx942", command=None):
        folder = tmp_path / "project"
        for name, text in ({"a.cu": files} if isinstance(files, str) else files).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        if command:
            entry = {"directory": str(folder), "file": "a.cu", "arguments": command}
            (folder / "compile_commands.json").write_text(json.dumps([entry]))
            flags = (*flags, "-p", "compile_commands.json")
        report = scan(folder, "--deep", "--target", target, *flags)
        assert [gap for gap in report["gaps"] if gap["kind"] == "internal"] == []
        return report

    return run
