// case: shuffle-default-width
// why: The source lane is always below 32, so the second group of a wave reads the first group's row.
#include <hip/hip_runtime.h>

__global__ void reverse_rows(float* a) {
  const unsigned tid = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned row = tid / 32, lane = tid % 32;  // allow: shuffle-default-width
  const float v = a[row * 32 + lane];
  a[row * 32 + lane] = __shfl(v, 31 - lane);  // expect: shuffle-default-width
}
