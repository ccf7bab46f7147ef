// case: unit-count-hardcoded
// why: The tile loop is right for any grid, but the grid is sized for an H100.
#include <cuda_runtime.h>
#include <algorithm>

struct Hopper {
  static constexpr int kNumSMs = 132; // note: unit-count-hardcoded
};

__global__ void persistent(float *x, int tiles) {
  for (int t = blockIdx.x; t < tiles; t += gridDim.x) x[t * 256 + threadIdx.x] *= 2.f;
}

template <typename Arch>
void launch(float *x, int tiles) {
  const dim3 grid(std::min(tiles, Arch::kNumSMs)); // allow: unit-count-hardcoded
  persistent<<<grid, 256>>>(x, tiles); // allow: unit-count-hardcoded
}

void run(float *x, int tiles) { launch<Hopper>(x, tiles); } // allow: unit-count-hardcoded
