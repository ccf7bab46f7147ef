import pytest

from portlint.knowledge.amdgpu import has_builtin, has_dpp_control, is_amdgcn, missing_instructions
from portlint.targets import all_targets, families

TARGETS = all_targets()
GPUS = families()["amd"]
GFX9 = "906 908 90a 942 950"


def gpus_where(holds):
    return " ".join(name.removeprefix("gfx") for name in GPUS if holds(TARGETS[name]))


@pytest.mark.parametrize(
    ("name", "gpus"),
    [
        ("ds_bpermute", f"{GFX9} 1030 1100 1151 1201 1250"),
        ("mfma_f32_16x16x16f16", "908 90a 942 950"),
        ("mfma_f64_16x16x4f64", "90a 942 950"),
        ("mfma_f32_16x16x8_xf32", "942"),
        ("ds_read_tr16_b64_v4f16", "950"),
        ("wmma_f32_16x16x16_f16_w32", "1100 1151"),
        ("wmma_f32_16x16x16_f16_w32_gfx12", "1201"),
        ("wmma_f32_16x16x32_f16", "1250"),
        ("cvt_pk_fp8_f32", "942 950 1201 1250"),
        ("sdot4", f"{GFX9} 1030"),
        ("global_load_lds", f"{GFX9} 1030"),
        ("global_atomic_fadd_v2f16", "90a 942 950 1201 1250"),
    ],
)
def test_builtins(name, gpus):
    assert gpus_where(lambda target: has_builtin(f"__builtin_amdgcn_{name}", target)) == gpus


@pytest.mark.parametrize(
    ("name", "target", "expected"),
    [
        ("readlane", "nvidia", False),
        ("of_tomorrow", "sm_90", False),
        ("of_tomorrow", "gfx942", None),
        ("mfma_f32_16x16x16f16", "amdgcnspirv", True),
        ("mfma_f32_16x16x16f16", "gfx9-4-generic", True),
        ("mfma_f32_16x16x32_fp8_fp8", "gfx9-4-generic", False),
        ("mfma_f32_16x16x8_xf32", "gfx9-4-generic", False),
        ("udot4", "gfx9-generic", False),
    ],
)
def test_builtins_beyond_single_gpus(name, target, expected):
    assert has_builtin(f"__builtin_amdgcn_{name}", TARGETS[target]) is expected


@pytest.mark.parametrize(
    ("control", "gpus"),
    [(0x111, f"{GFX9} 1030 1100 1151 1201 1250"), (0x142, GFX9), (0x138, GFX9), (0x161, "1030 1100 1151 1201 1250")],
)
def test_dpp_controls(control, gpus):
    assert gpus_where(lambda target: has_dpp_control(control, target)) == gpus


def test_invalid_dpp_control_is_unknown():
    assert has_dpp_control(0x131, TARGETS["gfx942"]) is None


@pytest.mark.parametrize(
    ("template", "gpus"),
    [
        ("v_pk_add_f32 %0, %1, %2", "90a 942 950 1250"),
        ("s_barrier", f"{GFX9} 1030 1100 1151"),
        ("s_waitcnt vmcnt(0)", f"{GFX9} 1030 1100 1151 1201"),
        ("s_wait_dscnt 0", "1201 1250"),
        ("buffer_wbinvl1_vol", "906 908 90a"),
        ("global_load_dword %0, %1, off glc", "906 908 90a 1030 1100 1151"),
        ("global_load_dword %0, %1, off sc0 sc1", "942 950"),
        ("s_nop 0\n\tv_add_f32_dpp %0, %1, %2 row_bcast:15 bound_ctrl:0", GFX9),
        ("v_dot2c_f32_f16_dpp %0, %1, %2 dpp8:[0,0,0,0,0,0,0,0]", "1030 1100 1151"),
        ("v_tanh_f32 %0, %1", "1250"),
    ],
)
def test_instructions(template, gpus):
    assert gpus_where(lambda target: not missing_instructions(template, [], target)) == gpus


@pytest.mark.parametrize(
    ("template", "constraints", "target", "missing"),
    [
        ("flat_store_dword %0, %1 glc slc\nbuffer_wbinvl1", [], "gfx942", ["glc", "slc", "buffer_wbinvl1"]),
        ("s_load_dword %0, %1, 0 glc", ["=s"], "gfx942", []),
        ("global_load_dword %0, %[glc], off ; glc was here", [], "gfx942", []),
        (".if 0\nv_pk_add_f32 v[0:1], v[0:1], v[0:1]\n.endif", [], "gfx1100", []),
        ("", ["+a"], "gfx1100", ['"+a"']),
        ("v_mov_b32 %0, 0", ["=v"], "nvidia", ["v_mov_b32", '"=v"']),
        ("v_pk_add_f32 %0, %1, %2", ["=a"], "amdgcnspirv", []),
        ("rdtsc", ["=a", "=d"], "nvidia", []),
    ],
)
def test_what_is_missing(template, constraints, target, missing):
    assert missing_instructions(template, constraints, TARGETS[target]) == missing


def test_tells_amdgcn_from_other_assembly():
    assert is_amdgcn("again%=: s_sleep 1")
    assert not is_amdgcn("ld.global.u32 %0, [%1];")
    assert not is_amdgcn("global_wait:\n mbarrier.try_wait.b64 p, [%0], %1;")
    assert not is_amdgcn("pause")
