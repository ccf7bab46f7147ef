"""The copy that mypyc gets means what the source does. `.ci/run` runs the corpus on the compiled wheel itself."""

import dataclasses
import sys
from types import ModuleType

import pytest

from portlint.compiling.rewriting import rewritten

BASE = """
from dataclasses import dataclass, field
FIRST = 7
@dataclass(eq=False, slots=True)
class Base:
    number: int = FIRST
    items: list[int] = field(default_factory=list)
    later: set[int] = field(init=False, default_factory=set)
    def __post_init__(self) -> None:
        self.items.append(self.number)
"""
DERIVED = """
from dataclasses import dataclass, field
from sample_base import Base
@dataclass(eq=False, slots=True)
class Derived(Base):
    name: str = field(kw_only=True)
"""


@pytest.fixture
def load(monkeypatch):
    def load(**sources):
        for name, text in rewritten(sources).items():
            monkeypatch.setitem(sys.modules, name, module := ModuleType(name))
            exec(text, vars(module))
        return module

    return load


def test_a_class_inherits_fields_and_defaults_from_another_module(load):
    derived = load(sample_base=BASE, sample_derived=DERIVED).Derived
    one, other = derived(name="a"), derived(1, name="b")
    assert (one.number, one.items, other.items) == (7, [7], [1])
    assert "__dataclass_params__" not in dir(derived)
    with pytest.raises(TypeError):
        derived(1, [], "by position")


def test_replace_still_takes_such_a_class(load):
    copy = dataclasses.replace(load(sample_base=BASE, sample_derived=DERIVED).Derived(3, name="a"), name="b")
    assert (copy.number, copy.name, copy.later) == (3, "b", set())


def test_a_field_that_would_change_its_meaning_is_refused():
    with pytest.raises(ValueError, match=r"sample\.Base: a compiled field cannot have `metadata`"):
        rewritten({"sample": BASE.replace("default_factory=list", "metadata={}")})


def test_a_cached_property_is_computed_once_even_if_it_is_none(load):
    text = """
from functools import cached_property
calls = []
class Lazy:
    @cached_property
    def nothing(self) -> None:
        calls.append(self)
"""
    module = load(sample=text)
    one, other = module.Lazy(), module.Lazy()
    assert [one.nothing, one.nothing, other.nothing] == [None] * 3
    assert module.calls == [one, other]


@pytest.mark.parametrize(
    "expression",
    [
        "isinstance(1, str | bytes | int)",
        "2 in (1, *[2])",
        "2 in odd()",
        "frozenset('ab') & {'a': 1}.keys()",
        "any(map(abs, odd()))",
        "list(map(str, [1, 2]))",
    ],
)
def test_an_expression_keeps_its_value(load, expression):
    text, plain = f"def odd():\n    yield 1\nvalue = {expression}", {}
    exec(text, plain)
    assert expression not in rewritten({"sample": text})["sample"]
    assert load(sample=text).value == plain["value"]


def test_constants_and_classes_of_other_modules_are_bound_once(load, monkeypatch):
    monkeypatch.setitem(sys.modules, "sample", ModuleType("sample"))
    sources = {"sample.base": BASE, "user": "from sample import base\nLOW, HIGH = 1, 2\nmade = base.Base(HIGH)"}
    text = rewritten(sources)["user"]
    assert "base.Base" not in text
    assert text.count("Final") == 2
    assert load(**sources).made.items == [2]
