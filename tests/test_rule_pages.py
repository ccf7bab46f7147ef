import re
import runpy
from pathlib import Path

import pytest

import portlint
from portlint.engine.catalogue import rule_names, rule_page, rule_summary

DOCS = Path(__file__).parent.parent / "docs"
each_rule = pytest.mark.parametrize("rule", rule_names())


def example(rule, heading):
    return re.search(rf"^## {heading}$.*?^```cpp\n(.*?)^```", rule_page(rule), re.M | re.S)[1]


def rules_reported(source, rule, folder):
    (folder / "example.cu").write_text(source, encoding="utf-8")
    return {finding.rule for finding in portlint.check("example.cu", select=[rule], no_cache=True)}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@each_rule
def test_outline(rule):
    headings = re.findall(r"^#+ (.*)", rule_page(rule), re.M)
    assert headings == [rule, "What goes wrong", "Use instead", "Levels", "Not reported"]
    assert len(rule_summary(rule)) < 80


@each_rule
def test_the_faulty_example_is_reported(rule, folder):
    assert rules_reported(example(rule, "What goes wrong"), rule, folder) == {rule}


@each_rule
def test_the_corrected_example_is_not(rule, folder):
    assert rules_reported(example(rule, "Use instead"), rule, folder) == set()


@pytest.mark.parametrize("name", ["rules.md", "targets.md"])
def test_generated_page_is_current(name):
    page = runpy.run_path(str(DOCS / "generate.py"))["PAGES"][name]
    assert (DOCS / name).read_text(encoding="utf-8") == page(), "run `python docs/generate.py`"
