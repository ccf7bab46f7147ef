"""Short programs in which each step uses the one before it twice. Followed naively, none would ever finish."""

import pytest
from in_memory import outcome_of

from portlint.scan.stack import on_deep_stack

_STEPS = 50
_PTX = '__global__ void first(int* p) { asm("mov.u32 %0, %%laneid;" : "=r"(*p)); }\n'
_KERNEL = """template <int N> __global__ void k(int* p, int n) {{
  __shared__ int s[256];
  int x = threadIdx.x + n;
  bool c = p[x] > 0;
  {}
  s[x] = *p;
  *p = s[x + 1];
  if (c) __syncthreads();
  if (x < 32) *p = __shfl_down(x, 1, x) + (1 << x) & __ballot(c);
}}
void run(int* p) {{ k<40><<<1, 256>>>(p, 3); }}
"""


def _steps(form):
    return "".join(form.format(new=step + 1, old=step) + "\n" for step in range(_STEPS))


PROGRAMS = {
    "variable-template": ("template <int N> constexpr int f = f<N - 1> + f<N - 2> + f<N - 3>;", "x += f<N>;"),
    "class-template": (
        "template <int N> struct F { static const int v = F<N - 1>::v + F<N - 2>::v + F<N - 3>::v; };",
        "x += F<N>::v + F<50>::v;",
    ),
    "base-classes": ("struct B0 {};" + _steps("struct B{new} : B{old}, B{old} {{}};"), f"x += B{_STEPS}::v;"),
    "template-bases": ("template <int N> struct B : B<N - 1>, B<N - 2> {};", "x += B<50>::v;"),
    "bases-in-a-circle": ("struct A : C {}; struct B : A {}; struct C : B {};", "x += A::v;"),
    "aliases": (
        "template <class T> using A0 = T;" + _steps("template <class T> using A{new} = A{old}<A{old}<T>>;"),
        f"A{_STEPS}<int> a = x;",
    ),
    "fields": (
        "struct S0 { int a; };" + _steps("struct S{new} {{ S{old} a, b, c, d, e, f; }};"),
        f"__shared__ S{_STEPS} big;",
    ),
    "constants": ("constexpr int c0 = 1;" + _steps("constexpr int c{new} = c{old} | c{old};"), f"x += c{_STEPS};"),
    "recursion": ("__device__ int f(int n) { __syncthreads(); return n < 2 ? n : f(n - 1) + f(n - 2); }", "x = f(50);"),
    "calls": (
        "__device__ int f0(int x) { return __shfl(x, 0); }"
        + _steps("__device__ int f{new}(int x) {{ return f{old}(x) + f{old}(x + 1); }}"),
        f"x = f{_STEPS}(x);",
    ),
    "result-names-its-function": (
        "template <class T> __device__ Vec<decltype(f(T(), T()))> f(Vec<T> a, Vec<T> b) { return a; }",
        "x += f(x, n);",
    ),
    "result-types": (
        "__device__ int f0();" + _steps("__device__ decltype(f{old}() + f{old}()) f{new}() {{ return 1; }}"),
        f"x += f{_STEPS}();",
    ),
    "wide-result-types": (
        "__device__ int f0();" + _steps("__device__ decltype(1" + " + f{old}()" * 30 + ") f{new}() {{ return 1; }}"),
        "x += f7();",
    ),
    "parameter-types": (
        "__device__ int f(decltype(f(1) + f(2)) a) { return a + threadIdx.x; }",
        "x += f(n);",
    ),
    "default-arguments": (
        "__device__ int f0();" + _steps("__device__ int f{new}(int a = f{old}() + f{old}()) {{ return a; }}"),
        f"x += f{_STEPS}();",
    ),
    "template-defaults": (
        "template <class T = decltype(f()), class U = decltype(f())> __device__ int f() { return 1; }",
        "x += f();",
    ),
    "field-types": ("struct S { decltype(S().a + S().a) a; };", "x += S().a;"),
    "field-sizes": ("struct S { char a[sizeof(S) + sizeof(S)]; };", "__shared__ S big; x += sizeof(S);"),
    "patterns": (
        "template <int N> __device__ int f() { return 1; }"
        "template <> __device__ int f<f<1>() + f<2>()>() { return 2; }",
        "x += f<3>();",
    ),
    "sums": ("", "x = x + x;" * _STEPS),
    "products": ("", "x = x * x;" * _STEPS),
    "products-of-arguments": ("", "n = n * 3;" + "n = n * n;" * _STEPS + "x += n;"),
    "conditions": ("", "c = c && (c || n);" * _STEPS),
    "choices": ("", "x = x > n ? x : x + 1;" * _STEPS),
    "branches": ("", "if (p[x]) x = min(x, 32) + x;" * _STEPS),
    "masks": ("", "auto m = __ballot(c);" + "m = m & (m >> 1 | m);" * _STEPS + "unsigned low = m; *p = low;"),
    "pointers": ("", "int* q = s;" + "q = c ? q : q + x;" * _STEPS + "*q = 1; x = q[1];"),
    "nested-loops": ("", "for (int i = 0; i < 2; ++i) { x += i;" * _STEPS + "__syncthreads();" + "}" * _STEPS),
    "spinning": ("", "int v = atomicCAS(p, 0, 1);" + "v = v | v;" * _STEPS + "while (v | atomicCAS(p, 0, 1)) {}"),
}


@pytest.mark.parametrize(("declarations", "body"), PROGRAMS.values(), ids=list(PROGRAMS))
def test_the_check_ends(declarations, body):
    outcome = on_deep_stack(lambda: outcome_of({"a.cu": f"{_PTX}{declarations}\n{_KERNEL.format(body)}"}))
    assert "inline-ptx" in {each.finding.rule for each in outcome.findings}
