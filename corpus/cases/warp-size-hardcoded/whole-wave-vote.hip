// case: warp-size-hardcoded
// why: Each 32 threads own a row, but the vote polls both rows of a 64-lane wave.
#include <hip/hip_runtime.h>

__global__ void rows_with_nan(const float* x, int* has_nan) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) >> 5;  // allow: warp-size-hardcoded
  const int lane = threadIdx.x & 31;  // allow: warp-size-hardcoded
  const int bad = __any(isnan(x[row * 32 + lane]));  // expect: warp-size-hardcoded
  if (lane == 0) has_nan[row] = bad;  // allow: warp-size-hardcoded
}
