"""divergent-barrier on kernels that nobody chose, labelled by running them."""

import pytest
from labelled import places, scan
from random_kernels import Kernel

SEEDS = range(60)


def findings_in(kernel, tmp_path):
    folder = tmp_path / "kernel"
    folder.mkdir()
    (folder / "kernel.cu").write_text(kernel.cuda)
    report = scan(folder, "--select", "divergent-barrier", "--target", "gfx942")
    assert report["gaps"] == []
    return report["findings"]


@pytest.mark.parametrize("seed", SEEDS)
def test_every_barrier_that_diverged_is_reported(seed, tmp_path):
    kernel = Kernel(seed, varying=True)
    gating = [finding for finding in findings_in(kernel, tmp_path) if finding["level"] != "note"]
    reported = {place.line for finding in gating for place in places(finding)}
    assert kernel.diverged_lines() - reported == set(), kernel.cuda


@pytest.mark.parametrize("seed", SEEDS)
def test_barriers_that_cannot_depend_on_the_thread_are_silent(seed, tmp_path):
    kernel = Kernel(seed, varying=False)
    assert kernel.diverged_lines() == set()
    assert findings_in(kernel, tmp_path) == [], kernel.cuda


def test_the_sample_holds_enough_divergence_to_prove_something():
    assert sum(bool(Kernel(seed, varying=True).diverged_lines()) for seed in SEEDS) >= len(SEEDS) // 3
