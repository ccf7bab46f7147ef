// case: warp-size-hardcoded
// why: On 32 lanes the first shuffle returns the caller's own value, which doubles the sum.
#include <hip/hip_runtime.h>

__global__ void total(const float* x, float* out) {
  float v = x[blockIdx.x * blockDim.x + threadIdx.x];
  v += __shfl_down(v, 32);  // expect: warp-size-hardcoded
  v += __shfl_down(v, 16);  // allow: warp-size-hardcoded
  v += __shfl_down(v, 8);
  v += __shfl_down(v, 4);
  v += __shfl_down(v, 2);
  v += __shfl_down(v, 1);
  if (__lane_id() == 0) atomicAdd(out, v);  // allow: warp-size-hardcoded
}
