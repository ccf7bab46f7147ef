// case: warp-size-hardcoded
// why: A test of warpSize adds the step that 64 lanes need.
#include <hip/hip_runtime.h>

__device__ float warp_sum(float v) {
  if (warpSize > 32) v += __shfl_down(v, 32);
  for (int d = 16; d > 0; d >>= 1) v += __shfl_down(v, d);
  return v;
}

__global__ void dot(const float* a, const float* b, float* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float s = warp_sum(a[i] * b[i]);
  if (threadIdx.x % warpSize == 0) atomicAdd(out, s);
}
