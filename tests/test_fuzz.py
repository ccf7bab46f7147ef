"""A short run of the fuzzer, and the inputs that once made a stage crash or stay busy."""

import pytest
from fuzz import STAGES, Damage, run
from in_memory import outcome_of

from portlint.scan.stack import on_deep_stack

_SOURCES = 150
_PTX = '__global__ void first(int* p) { asm("mov.u32 %0, %%laneid;" : "=r"(*p)); }\n'


def _kernel(body):
    return f"__global__ void k(int* p, int n) {{\nint x = threadIdx.x;\n{body}\n*p = __shfl_down(x, 1);\n}}\n"


# With work that grows as the square of their length, each of these took far too long.
ONCE_SLOW = {
    "long-name": _kernel(f"int {'__ballot_syncif' * 20_000} = 1;"),
    "long-qualified-name": _kernel(f"x = {'a::' * 5000}b;"),
    "conflict-markers": "<<<<<<< HEAD\n" * 20_000,
    "conflict-dividers": "<<<<<<< HEAD\n>>>>>>> other\n" + "=======\n" * 30_000,
    "open-raw-strings": 'R"(' * 100_000,
    "open-template-tags": "{% if x %}" + "// " + "{# " * 100_000,
    "redefinitions": _kernel("#define M 1\nx += M;\n#undef M\n" * 5000),
    "definitions-behind-their-own-name": "#ifdef X\n" + "#define X X\n" * 3000 + "#endif\n",
    "operators-without-operands": _kernel(f"x {'-<' * 10_000} 1;"),
    "other-operators-without-operands": _kernel(f"x = p[0]{'+^' * 10_000};"),
    "scopes-without-names": _kernel(f"x = p[0]{'->::' * 10_000};"),
    "long-name-in-a-broken-head": f"__device__ int f(float {'v0' * 100_000} int n) {{ return __shfl_down(n, 1); }}",
    "labels": _kernel("".join(f"l{n}: x++;\n" for n in range(5000))),
}


@pytest.mark.parametrize("stage", STAGES)
def test_damaged_sources_crash_no_stage(stage):
    damage = Damage()
    accepted = on_deep_stack(lambda: [run(stage, damage.files(seed)) for seed in range(_SOURCES)])
    assert sum(accepted) > 0.95 * _SOURCES


@pytest.mark.parametrize("text", ONCE_SLOW.values(), ids=list(ONCE_SLOW))
def test_the_rest_of_an_odd_file_is_checked(text):
    outcome = on_deep_stack(lambda: outcome_of({"a.cu": _PTX + text}))
    assert "inline-ptx" in {each.finding.rule for each in outcome.findings}


def test_a_value_at_the_end_of_a_very_long_chain():
    body = "x = x + n;\n" * 12_000 + "if (x) __syncthreads();"
    outcome = on_deep_stack(lambda: outcome_of({"a.cu": _kernel(body)}))
    assert "divergent-barrier" in {each.finding.rule for each in outcome.findings}


def test_launch_bounds_that_read_as_a_prototype():
    assert run("lowering", {"a.cu": "__global____launch_bounds__(fmaxf();)scale{"})
