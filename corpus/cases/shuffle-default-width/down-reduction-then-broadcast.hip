// case: shuffle-default-width
// why: The reduction is harmless, but both groups then read the first group's total.
#include <hip/hip_runtime.h>

__global__ void normalise(float* x) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) >> 5;
  float& cell = x[row * 32 + (threadIdx.x & 31)];
  auto total_of = [](float v) {
    for (int d = 16; d > 0; d >>= 1) v += __shfl_down(v, d);  // allow: shuffle-default-width
    return __shfl(v, 0);  // expect: shuffle-default-width
  };
  cell /= total_of(cell);  // allow: shuffle-default-width
}
