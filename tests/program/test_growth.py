"""Four times the methods, overloads or specialisations take about four times the work, counted in calls."""

import cProfile
import pstats

import pytest
from in_memory import build_for, outcome_of


def each(count, form):
    return "".join(form.replace("@", str(number)) + "\n" for number in range(count))


PROGRAMS = {
    "methods": lambda n: f"struct S {{ {each(n, 'int f@; __device__ int m@() { return __shfl_xor(f@, 1); }')} }};",
    "methods-outside": lambda n: (
        f"struct S {{ {each(n, '__device__ void m@();')} }};" + each(n, "__device__ void S::m@() { __syncthreads(); }")
    ),
    "overloads": lambda n: (
        each(n, "struct T@ {};")
        + f"struct S {{ {each(n, '__device__ void m(T@ t) { __syncthreads(); }')} }};"
        + each(n, "__global__ void k@() { S s; s.m(T@()); }")
    ),
    "specialisations": lambda n: (
        "template <int N> struct W {};"
        + each(n, "template <> struct W<@> { enum { v = @ }; };")
        + each(n, "__global__ void k@(int* p) { if (*p < W<@>::v) __syncthreads(); }")
    ),
}


def calls_for(text):
    profile = cProfile.Profile()
    assert profile.runcall(outcome_of, {"a.hip": text}, build_for("gfx942")).gaps == ()
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("program", PROGRAMS.values(), ids=list(PROGRAMS))
def test_work_grows_as_the_class_does(program):
    calls_for(program(1))  # loads the tables
    assert calls_for(program(160)) < 4.6 * calls_for(program(40))


def test_each_qualifier_is_looked_up_once():
    def program(depth):
        path = "outside::" * depth
        return f"__global__ void k(int* p) {{ {path}Type x; if (*p < {path}n) __syncthreads(); }}"

    calls_for(program(1))
    assert calls_for(program(14)) < 2 * calls_for(program(7))


@pytest.mark.parametrize("body", ["return b ? gcd(b, a % b) : a;", "if (b == 0) return a; return gcd(b, a % b);"])
def test_a_constant_function_does_not_call_itself_behind_an_unknown_test(body):
    def program(body):
        function = f"constexpr int gcd(int a, int b) {{ {body} }}"
        return function + "template <int N> __global__ void k() { __shared__ int s[gcd(8, N)]; __syncthreads(); }"

    calls_for(program(body))
    assert calls_for(program(body)) < 1.5 * calls_for(program("return a;"))
