"""The knowledge tables say what clang says. See oracle.py for how to ask for these checks."""

import re

import pytest
from amdgpu_table import DPP_RANGES, TARGETS, accepted
from assembly_probe import MODIFIER_SAMPLES, mnemonics
from builtin_probe import signatures
from oracle import SYNTAX_ONLY, compile_hip, needs_clang, needs_hip

from portlint.knowledge import amdgpu, nvidia
from portlint.targets import all_targets

each_target = pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.name)


def disagreements(table, compiler, target):
    """gfx10-1-generic is judged by gfx1030, the nearest GPU in the table, so what it has beyond that is not known."""
    wrong = {name for name, has in table.items() if has is not None and has != (name in compiler)}
    return sorted(wrong - compiler if target.name == "gfx10-1-generic" else wrong)


@needs_clang
@each_target
def test_builtins(target):
    table = {name.removeprefix(amdgpu.BUILTIN_PREFIX): amdgpu.has_builtin(name, target) for name in signatures()}
    assert disagreements(table, accepted(target.name)["builtins"], target) == []
    assert sum(has is None for has in table.values()) < 10


@needs_clang
@each_target
def test_mnemonics(target):
    has = accepted(target.name)["mnemonics"]
    reported = {name for name in mnemonics() if amdgpu.missing_instructions(name, [], target)}
    exist_somewhere = set().union(*(accepted(other.name)["mnemonics"] for other in TARGETS if not other.stands_for))
    assert exist_somewhere - has - reported == set()
    assert disagreements(dict.fromkeys(reported, False), has, target) == []


@needs_clang
@each_target
def test_modifiers_constraints_and_dpp_controls(target):
    has = accepted(target.name)
    modifiers = {name: not amdgpu.missing_instructions(line, [], target) for name, line in MODIFIER_SAMPLES.items()}
    controls = {name: amdgpu.has_dpp_control(low, target) for name, (low, _) in DPP_RANGES.items()}
    assert disagreements(modifiers, has["modifiers"], target) == []
    assert disagreements(controls, has["dpp_controls"], target) == []
    assert (not amdgpu.missing_instructions("", ["=a"], target)) == ("a" in has["constraints"])


@needs_hip
def test_hip_declares_none_of_the_missing_names():
    target = all_targets()["gfx90a"]
    words = [word for word in sorted(nvidia.trigger_words()) if nvidia.missing_name(word, target, (7, 1))]
    names = [word for word in words if not word.endswith("__")]
    source = "".join(f"namespace n{number} {{ using ::{name}; }}\n" for number, name in enumerate(names))
    errors = compile_hip(source, "gfx90a", "-fno-spell-checking", mode=SYNTAX_ONLY).stderr
    assert len(names) > 200
    assert set(names) - set(re.findall(r"no member named '(\w+)'", errors)) == set()


@needs_hip
@each_target
def test_textures(target):
    source = "__global__ void k(hipTextureObject_t t, float *x) { *x = tex2D<float>(t, 0, 0); }"
    builds = compile_hip(source, target.name, mode=SYNTAX_ONLY).returncode == 0
    assert builds == (nvidia.missing_name("tex2D", target, (7, 1)) is None)
