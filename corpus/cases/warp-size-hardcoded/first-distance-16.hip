// case: warp-size-hardcoded
// why: The reduction covers 32 lanes, but one leader per hardware wave reports it, so lanes 32 to 63 are dropped.
#include <hip/hip_runtime.h>

__device__ float warp_sum(float v) {
  for (int d = 16; d > 0; d >>= 1) v += __shfl_down(v, d);  // expect: warp-size-hardcoded
  return v;
}

__global__ void dot(const float* a, const float* b, float* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float s = warp_sum(a[i] * b[i]);  // allow: warp-size-hardcoded
  if (threadIdx.x % warpSize == 0) atomicAdd(out, s);  // allow: warp-size-hardcoded
}
