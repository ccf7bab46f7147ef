// case: warp-size-constexpr
// why: if constexpr needs a constant, where a plain if would do.
#include <hip/hip_runtime.h>

__device__ float wave_sum(float v) {
  if constexpr (warpSize == 64) v += __shfl_xor(v, 32);  // expect: warp-size-constexpr
  for (int d = 16; d > 0; d /= 2) v += __shfl_xor(v, d);
  return v;
}

__global__ void sums(float* x) { x[threadIdx.x] = wave_sum(x[threadIdx.x]); }
