// case: warp-size-hardcoded
// why: A test of warpSize chooses the first distance.
#include <hip/hip_runtime.h>

__global__ void total(const float* x, float* out) {
  float v = x[blockIdx.x * blockDim.x + threadIdx.x];
  const int first = warpSize == 64 ? 32 : 16;
  for (int d = first; d > 0; d /= 2) v += __shfl_down(v, d);
  if (__lane_id() == 0) atomicAdd(out, v);
}
