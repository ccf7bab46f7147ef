"""C++ that the grammar alone rejects or misreads, and what lowering makes of it."""

import pytest
from in_memory import build_for, unit_of, views_of

from portlint.syntax import ir
from portlint.syntax.parser import parse_view

STATEMENTS = [
    "x.operator++();",
    "p->operator[](3);",
    "int n = x.operator int();",
    "f.template operator()<float, 4>(x);",
    "x.operator<<(1);",
    "using T = __attribute__((vector_size(4 * sizeof(int)))) float;",
    "using T = __attribute__((__vector_size__((N / 2) * sizeof(float)))) float;",
    "using T = float __attribute__((ext_vector_type(8)));",
    "typedef short __attribute__((ext_vector_type(2))) pair_t;",
    "dim3 grid(unsigned(a / 64), unsigned(b), unsigned(c * d));",
    "const dim3 grid(unsigned((a * b + 63) / 64), unsigned((b + 63) / 64), unsigned(c * d));",
    "Shape grid(unsigned((a * b + 63) / 64), unsigned((b + 63) / 64), unsigned(c * d));",
    "int i = __builtin_bit_cast(int, x);",
    "v = (u2v){__builtin_bit_cast(uint32_t, a - b), __builtin_bit_cast(unsigned int, c)};",
    "auto s = va_arg(list, const char *);",
    "constexpr int n = decltype(widest(a, b)){};",
    "enum : unsigned { A = 1 };",
    "alignas(sizeof(T)) __shared__ char bytes[16];",
    "extern __shared__ __align__(sizeof(float)) unsigned char bytes[];",
    "auto f = [=] __device__ (int i) mutable -> int { return i; };",
    "auto f = [&]<int N>(Tag<N>) __attribute__((always_inline)) { g<N>(); };",
    "if (x) [[likely]] { y = 1; } else [[unlikely]] { y = 2; }",
    "switch (x) { case 1 ... 3: y = 1; [[fallthrough]]; default: break; }",
    "y = x ?: 1;",
    "y = ({ int t = x; t + 1; });",
    '_Pragma("unroll") for (int i = 0; i < 4; ++i) y += i;',
    "new (p) T[4]{};",
    "p->~T();",
    "unsigned __int128 big = 1;",
    "auto* p = (__attribute__((address_space(3))) float*)q;",
    "__attribute__((address_space(3))) float* p = q;",
    "y = (f(xs) + ... + 0);",
    'printf("%" PRIu64 " of %" PRIu64, a, b);',
    'out << R"(text)" << x;',
    "[ [ maybe_unused ] ] int spins = 0;",
    "head = node->*next;",
    "graph.task(x.read())->*[&](Stream s, auto x) { launch(s, x); };",
    "auto made = once(k)->*[&]() { return k; };",
    "static_assert(same_as<int S::*, int S::*>);",
    'register float c0 asm("v64");',
    "last = sizeof...(Rest) - 1;",
    "constexpr auto n = decltype(common(a.layout(), f(b.layout()))){};",
    "KERNEL_LOOP(i, *count) { y += i; }",
]
DECLARATIONS = [
    "typedef enum : int { A, B } kind_t;",
    '__device__ int load(int a, int b) __asm("llvm.amdgcn.raw.buffer.load.i32");',
    "template <typename T> requires std::is_integral_v<T> __device__ T twice(T x) { return x + x; }",
    "template <class T> S(T) -> S<T>;",
    "struct S { explicit operator bool() const; S& operator=(S&&) = default; };",
    "__global__ __attribute__((amdgpu_flat_work_group_size(1, 64))) void k(int* __restrict__ p) { *p = 1; }",
    "__global__ void __attribute__((amdgpu_waves_per_eu(1, 2))) k(int* p) { *p = 1; }",
    "using f6_t = unsigned _BitInt(6);",
    "struct S { template <> __device__ void operator()<half>(half& y) const { y = 1; } };",
    "struct S { template <typename T = void *> auto data() const { return p; } };",
    "struct S { inline friend bool isnan(S const& x) { return x.v; } };",
    "template <class T> struct is_tuple : decltype(detail::has_size((T*)0)) {};",
    "template <class T, std::enable_if_t<!is_big<T>>* = nullptr> T get(T t) { return t; }",
    "template <int N, typename enable_if<N >= 1 && N <= 3, bool>::type = false> struct S : B { int x; };",
    "void eval(int n, float*** = nullptr);",
    "KERNEL void k(GLOBAL const real* RESTRICT a, GLOBAL real* RESTRICT b, GLOBAL int* RESTRICT c) { *c = 1; }",
    'struct S { [[nodiscard]] __attribute__((visibility("hidden"))) friend constexpr bool same(S a) { return 1; } };',
    "void f() try { g(); } catch (const Error& error) { h(); } catch (...) { h(); }",
    "TEST(Gemm, 128x64_2x1) { run(); }",
]


def lowered(text):
    """Every node, bodies included, and the text from each statement that was left out."""
    nodes, unread = [], []
    for view in views_of(unit_of({"a.cu": text}, build_for("gfx942"))):
        parsed = parse_view(view)
        nodes += parsed.nodes
        unread += [view.text[offset:] for offset in parsed.unread]
    for node in nodes:
        body = [node.body] if isinstance(node, ir.Function) and node.body else []
        nodes += [child for child in (*node.children(), *body) if child not in nodes]
    return nodes, unread


def of_kind(kind, text):
    return [node for node in lowered(text)[0] if isinstance(node, kind)]


def called(nodes):
    return [node.callee.written for node in nodes if isinstance(node, ir.Call)]


@pytest.mark.parametrize("statement", STATEMENTS)
def test_a_statement_is_read(statement):
    nodes, unread = lowered(f"__device__ void f() {{\n  before();\n  {statement}\n  after();\n}}\n")
    assert unread == []
    assert {"before", "after"} <= set(called(nodes))


@pytest.mark.parametrize("declaration", DECLARATIONS)
def test_a_declaration_is_read(declaration):
    nodes, unread = lowered(f"{declaration}\nvoid g() {{ after(); }}\n")
    assert unread == []
    assert "after" in called(nodes)


@pytest.mark.parametrize("head", ["void f()", 'TEST_CASE("copies", "[device]")\n'])
def test_a_function_whose_body_is_a_try_block_is_read(head):
    nodes, unread = lowered(f"{head} try {{ first(); }}\ncatch (Error& error) {{ second(); }}\nvoid g() {{ after(); }}")
    assert (unread, {"first", "after"} - set(called(nodes))) == ([], set())


def test_a_broken_statement_costs_only_itself():
    nodes, unread = lowered("void f() { before(); int = 3 4 @; after(); }")
    assert [text[:5] for text in unread] == ["int ="]
    assert called(nodes) == ["before", "after"]


def test_a_constructor_behind_an_unknown_macro_keeps_its_body():
    text = "struct S { SOME_DEVICE S(P const& p, C c = C()) : p_(p), i_(i) { C o = first(t) + c; e = second(); } };"
    nodes, unread = lowered(text)
    assert (unread, {"first", "second"} - set(called(nodes))) == ([], set())


def test_an_operator_that_a_macro_spells_has_its_usual_name():
    text = "#define OPERATORS int operator()(int x) { return x; } int operator[](int x);\nstruct S { OPERATORS };"
    assert [function.name for function in of_kind(ir.Function, text)] == ["operator()", "operator[]"]


def test_a_nameless_enum_keeps_its_type():
    enum = of_kind(ir.Enum, "typedef enum : unsigned long long { A, B } kind_t;")[0]
    assert (enum.underlying.name, [each.name for each in enum.enumerators]) == ("unsigned long", ["A", "B"])


def test_a_vector_is_not_taken_for_its_element():
    (alias,) = of_kind(ir.Alias, "using T = __attribute__((ext_vector_type(4))) int;")
    assert (alias.target.element.name, alias.target.size.value, alias.target.counts_bytes) == ("int", 4, False)


def test_floating_literals_keep_their_values():
    floats = of_kind(ir.Float, "void f() { g(1.5e3f, .25, 0x1p4, 1'000.f); }")
    assert [(each.value, each.type_name) for each in floats] == [
        (1500, "float"), (0.25, "double"), (16, "double"), (1000, "float")
    ]  # fmt: skip


def test_packs_keep_their_expansions():
    text = "template <class... T> void f(T... x) { g(h(x)...); y = (x + ... + 0); z = (... - x); n = sizeof...(T); }"
    assert [each.pattern.written for each in of_kind(ir.Expansion, text)] == ["h(x)"]
    assert [(each.operator, each.from_left) for each in of_kind(ir.Fold, text)] == [("+", False), ("-", True)]
    assert [each.what for each in of_kind(ir.SizeOf, text)] == ["pack"]


def test_a_range_loop_keeps_its_variable():
    (loop,) = of_kind(ir.RangeLoop, "void f() { for (const int& each : items) g(each); }")
    assert (loop.variable.name, loop.variable.type.reference, loop.items.written) == ("each", True, "items")


def test_a_lambda_keeps_its_captures():
    _, closure = of_kind(ir.Function, "void f() { auto g = [=, &a, b, c = 1, this] {}; }")
    captures = [(each.name, each.by_reference, each.initial is not None) for each in closure.captures]
    assert captures == [("", 0, 0), ("a", 1, 0), ("b", 0, 0), ("c", 0, 1), ("this", 1, 0)]


def test_each_bit_field_has_its_own_width():
    fields = of_kind(ir.Variable, "struct S { unsigned a : 3, b, c : 5; };")
    assert [each.bits and each.bits.value for each in fields] == [3, None, 5]


@pytest.mark.parametrize("text", ["void f(float (*rows)[32]) {}", "void f() { T (*rows)[32] = p; }"])
def test_a_pointer_to_an_array_keeps_the_bound(text):
    (rows,) = of_kind(ir.Variable, text)
    assert (rows.type.bounds, rows.type.pointers, rows.type.base.bounds[0].value) == ((), 1, 32)


def test_initialisers_lead_a_constructor():
    (constructor,) = of_kind(ir.Function, "struct S : B { S(int n) : B(n), width{32} { go(); } };")
    assert [each.name.name for each in constructor.body.statements[:2]] == ["B", "width"]


def test_explicit_instantiations_of_classes_and_functions():
    found = of_kind(ir.Instantiation, "template struct n::Tile<float, 32>;\ntemplate void run<64>(float*, int);")
    shapes = [(each.name.path, len(each.name.arguments), len(each.parameters or ())) for each in found]
    assert shapes == [(("n", "Tile"), 2, 0), (("run",), 1, 2)]


def test_casts_in_a_constructor_are_its_arguments():
    (grid,) = of_kind(ir.Variable, "void f() { dim3 grid(unsigned(a / 64), unsigned(b), unsigned(c * d)); }")
    assert [item.written for item in grid.initial.items] == ["unsigned(a / 64)", "unsigned(b)", "unsigned(c * d)"]


def test_an_alignment_may_hold_brackets():
    (variable,) = of_kind(ir.Variable, "__shared__ __align__(sizeof(T) * 2) char bytes[16];")
    assert variable.alignment.written == "sizeof(T) * 2"


def test_a_chain_of_macros_that_end_in_else_stays_readable_past_the_budget():
    body = "".join(f"step{index}(x); " for index in range(200))
    cases = "".join(f"CASE({index})\n" for index in range(40))
    text = f"#define CASE(x) if (k == x) {{ {body} }} else\nvoid f() {{\n{cases} fail(); }}"
    (view,) = views_of(unit_of({"a.cu": text}, build_for("gfx942")))
    assert view.over_budget
    assert parse_view(view).unread == []


@pytest.mark.parametrize(
    ("statement", "operator", "postfix"),
    [("(*p)++;", "+", True), ("(n)--;", "-", True), ("--(*p);", "-", False), ("n and_eq 1;", "&", False)],
)
def test_an_update_knows_its_operator(statement, operator, postfix):
    (update,) = of_kind(ir.Assign, f"void f() {{ {statement} }}")
    assert (update.operator, update.postfix) == (operator, postfix)


@pytest.mark.parametrize("test", ["(a < b || c >= d)", "(a < b.x && c.x >= d) && e", "(a < f(b) ? c : e >= d)"])
def test_greater_or_equal_closes_no_template(test):
    text = f"void f() {{ if ({test}) g(); }}"
    assert {"<", ">="} <= {each.operator for each in of_kind(ir.Binary, text)}
    assert of_kind(ir.Assign, text) == []


def test_a_shifting_assignment_closes_no_template():
    (assignment,) = of_kind(ir.Assign, "void f() { a < b ? c : d >>= 1; }")
    assert (assignment.target.written, assignment.operator) == ("d", ">>")
