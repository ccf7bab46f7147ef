"""An NVIDIA GPU does what the rule pages say it does. See device.py for how to ask for these checks."""

import tomllib

import pytest
from device import REPOSITORY, build, needs_gpu, page_examples, program, with_main

pytestmark = needs_gpu
KIB = 1024
FAULTY, CORRECTED = 0, 1


@pytest.fixture(scope="module")
def device(tmp_path_factory):
    values = build(program("device"), tmp_path_factory.mktemp("device"))()
    return dict(zip(("sm", "lanes", "default_bytes", "opt_in_bytes"), values, strict=True))


def test_the_target_table_describes_the_device(device):
    table = tomllib.loads((REPOSITORY / "portlint/targets/targets.toml").read_text(encoding="utf-8"))
    row = table["nvidia"][f"sm_{device['sm']}"]
    assert (device["lanes"], device["default_bytes"]) == (32, 48 * KIB)
    assert device["opt_in_bytes"] == row["shared"] * KIB


def test_48_kib_of_static_shared_memory_can_be_used(tmp_path):
    kernel = "__global__ void k(int *x) { __shared__ volatile char s[48 * 1024]; s[*x] = 7; *x = s[*x]; }"
    body = "int *x = counting<int>(1, 48 * 1024 - 1); k<<<1, 1>>>(x); print(x, 1);"
    assert build(with_main(kernel, body), tmp_path)() == [7]


@pytest.mark.parametrize("static", [0, 16 * KIB])
def test_static_and_dynamic_shared_memory_must_fit_together(static, device, tmp_path):
    run = build(program("dynamic_shared"), tmp_path, f"-DSTATIC_BYTES={static}")
    default, most = 48 * KIB - static, device["opt_in_bytes"] - static
    assert run(0, default) == [1]
    assert run(0, default + 1) == ["cudaErrorInvalidValue"]
    assert run(most, most) == [1]
    assert run(most, most + 1) == ["cudaErrorInvalidValue"]
    assert run(most + 1, most + 1) == ["refused"]


def test_a_barrier_does_not_wait_for_threads_that_left(tmp_path):
    run = build(program("early_exit"), tmp_path)
    for staying in (1, 32, 100, 255):
        assert run(staying) == list(reversed(range(staying)))


def expect_fault(showed):
    """Undefined behaviour may happen to work, and that does not make a page wrong."""
    if not showed:
        pytest.skip("the fault did not show with this GPU and compiler")


def test_a_barrier_that_a_warp_skips_pairs_with_the_next(tmp_path):
    run = build(program("paired_barriers"), tmp_path)
    assert run(1) == [1]
    expect_fault(run(0) == [0])


def reversing(example, count):
    body = f"float *x = counting<float>(257); reverse<<<1, 256>>>(x, {count}); print(x, {count + 1});"
    return with_main(page_examples("divergent-barrier")[example], body)


def test_a_barrier_that_splits_a_warp_hangs(tmp_path):
    assert build(reversing(CORRECTED, 100), tmp_path)() == [*reversed(range(100)), 99]
    expect_fault(build(reversing(FAULTY, 100), tmp_path)() == ["hang"])


def test_volatile_does_not_keep_lanes_in_step(tmp_path):
    assert build(program("lockstep"), tmp_path, "-DORDERED")() == [0]
    expect_fault(build(program("lockstep"), tmp_path)()[0] > 0)


def test_lanes_of_one_warp_can_share_a_lock(tmp_path):
    body = "float *sum = counting<float>(1); add_all<<<1, 64>>>(counting<int>(1), sum, counting<float>(64));"
    source = with_main(page_examples("divergent-spinlock")[FAULTY], body + "print(sum, 1);")
    assert build(source, tmp_path)() == [sum(range(64))]


def test_a_lane_can_wait_for_another(tmp_path):
    assert build(program("lane_flag"), tmp_path)() == [32]


def test_host_min_keeps_its_arguments_type(tmp_path):
    body = 'printf("%d %zu", int(limited_step(0.5f, 0.75f) * 100), min(size_t(5000000000), size_t(6000000000)));'
    assert build(with_main(page_examples("changed-meaning")[FAULTY], body), tmp_path)() == [50, 5_000_000_000]


SWAPPED = [lane ^ 1 for lane in range(64)]
ON_FLOATS = "float *x = counting<float>(64); {}<<<1, 64>>>(x); print(x, 64);"
COUNT = "int *n = counting<int>(1); count_positive<<<1, 64>>>(counting<int>(64, -9), n); print(n, 1);"
RESULTS = {
    "inline-ptx": ("auto *x = counting<unsigned>(2, 0x0102); reverse_all<<<1, 1>>>(x); print(x, 1);", [0x02010000]),
    "lane-mask-32bit": (COUNT, [54]),
    "shuffle-default-width": (ON_FLOATS.format("subtract_first_of_row"), [*range(32)] * 2),
    "sync-mask-32bit": (ON_FLOATS.format("swap_pairs"), SWAPPED),
    "sync-mask-inactive": (ON_FLOATS.format("swap_first_pairs"), [*SWAPPED[:32], *range(32, 64)]),
    "warp-size-hardcoded": (COUNT, [54]),
}


@pytest.mark.parametrize("example", [FAULTY, CORRECTED], ids=["faulty", "corrected"])
@pytest.mark.parametrize("rule", RESULTS)
def test_a_correction_for_amd_changes_nothing_on_nvidia(rule, example, tmp_path):
    body, expected = RESULTS[rule]
    assert build(with_main(page_examples(rule)[example], body), tmp_path)() == expected
