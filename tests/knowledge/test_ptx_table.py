import pytest

from portlint.knowledge.ptx import instructions, nvidia_only_constraints

# The template, the name that is reported first, and a part of its replacement.
PTX = [
    ("mov.u32 %0, %%laneid;", "%laneid", "__lane_id()"),
    ("mov.u32 %0, %lanemask_lt;", "%lanemask_lt", "(1ull << lane) - 1"),
    ("mov.u32 %0, %%tid.x;", "%tid.x", "threadIdx"),
    ("mov.u64 %0, %clock64;", "%clock64", "clock64()"),
    ("shfl.sync.bfly.b32 %0, %1, 1, 31, -1;", "shfl.sync.bfly.b32", "__shfl_xor_sync"),
    ("bar.sync 0;", "bar.sync", "__syncthreads()"),
    ("bar.warp.sync 0xffffffff;", "bar.warp.sync", "__syncwarp()"),
    ("membar.gl;", "membar.gl", "__threadfence()"),
    ("fence.acq_rel.sys;", "fence.acq_rel.sys", "__threadfence_system()"),
    ("ld.global.nc.L1::no_allocate.v4.u32 {%0,%1,%2,%3}, [%4];", "ld.global.nc.L1::no_allocate.v4.u32", "__ldg"),
    ("ld.acquire.gpu.global.u32 %0, [%1];", "ld.acquire.gpu.global.u32", "__hip_atomic_load"),
    ("cp.async.cg.shared.global [%0], [%1], 16;", "cp.async.cg.shared.global", "plain copy"),
    ("lop3.b32 %0, %1, %2, %3, 0xea;", "lop3.b32", "Boolean expression"),
    ("prmt .b32 %0, %1, %2, %3;", "prmt.b32", "__byte_perm"),
    ("add.cc.u32 %0, %1, %2;\n\taddc.u32 %3, 0, 0;", "add.cc.u32", "__builtin_addc"),
    ("cvt.f32.f16 %0, %1;", "cvt.f32.f16", "__half2float"),
    ("cvt.rn.f16.f32 %0, %1;", "cvt.rn.f16.f32", "__float2half_rn"),
    ("{ .reg .pred p; setp.ne.b32 p, %0, 0; @!p st.shared.u32 [%1], %2; }", "st.shared.u32", "plain store"),
    ("AGAIN: // wait\n nanosleep.u32 20; bra.uni AGAIN;", "nanosleep.u32", "s_sleep"),
    ("ld. %0, [%1];", "ld", "plain load"),
    ("{ .reg .f32 largest;", ".reg", "variables"),
    ("trap;", "trap", "__builtin_trap()"),
    ("exit;", "exit", "return"),
]
WITHOUT_COUNTERPART = [
    "bar.sync 1, 128;",
    "bar.sync %0;",
    "mbarrier.init.shared::cta.b64 [%0], %1;",
    "cp.async.bulk.tensor.2d.shared::cluster.global [%0], [%1];",
    "fence.proxy.async.shared::cta;",
    "wgmma.fence.sync.aligned;",
    "mov.u32 %0, %%cluster_ctarank;",
    "vadd.u32.u32.u32.sat %0, %1, %2;",
]
NOT_PTX = [
    "",
    "// mov.u32 %0, %laneid;",
    "lfence; rdtsc",
    "movq %%rax, %0",
    "add %0, %1; shl $2, %0",
    "mrs %0, cntvct_el0",
    "fmla %0.4s, %1.4s, %2.4s",
    "vadd.f32 q0, q1, q2",
    "add.w r0, r1, r2",
    "fence.i",
    "add. %0, %1, %2",
    "ld.d $a0, $a1, 0",
    "trap",
    "v_add_f32 %0, %1, %2 ; add.f32 on the other side",
]


@pytest.mark.parametrize(("template", "name", "replacement"), PTX)
def test_names_the_instruction_and_its_replacement(template, name, replacement):
    first = instructions(template)[0]
    assert first.name == name
    assert replacement in first.replacement


@pytest.mark.parametrize("template", WITHOUT_COUNTERPART)
def test_says_when_there_is_no_counterpart(template):
    assert instructions(template)[0].replacement == ""


@pytest.mark.parametrize("template", NOT_PTX)
def test_other_assembly_holds_no_ptx(template):
    assert instructions(template) == []


def test_lists_each_instruction_once():
    uses = instructions("mov.b32 a, %1; popc.b32 %0, a; popc.b32 %0, %0;")
    assert [use.name for use in uses] == ["popc.b32", "mov.b32"]


def test_constraints_of_ptx_registers():
    assert nvidia_only_constraints(["+f", "r", "=l", "n", "v", "+f", "=&d", "h"]) == ["+f", "=l", "=&d", "h"]
