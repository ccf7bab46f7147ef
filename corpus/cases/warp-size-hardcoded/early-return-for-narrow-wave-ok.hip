// case: warp-size-hardcoded
// why: The step at distance 32 runs only after a test of warpSize.
#include <hip/hip_runtime.h>

__device__ float wave_sum(float v) {
  for (int d = 1; d <= 16; d *= 2) v += __shfl_xor(v, d);
  if (warpSize == 32) return v;
  return v + __shfl_xor(v, 32);
}

__global__ void total(const float* x, float* out) {
  const float v = wave_sum(x[blockIdx.x * blockDim.x + threadIdx.x]);
  if (__lane_id() == 0) atomicAdd(out, v);
}
