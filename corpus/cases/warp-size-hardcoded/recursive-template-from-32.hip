// case: warp-size-hardcoded
// why: The first distance is 32, which leaves a 32-lane wave and doubles the sum.
#include <hip/hip_runtime.h>

template <int D>
__device__ float butterfly(float v) {
  v += __shfl_xor(v, D);  // expect: warp-size-hardcoded
  if constexpr (D > 1) v = butterfly<D / 2>(v);  // allow: warp-size-hardcoded
  return v;
}

__global__ void wave_sums(const float* x, float* total) {
  const float v = butterfly<32>(x[threadIdx.x]);  // allow: warp-size-hardcoded
  if (__lane_id() == 0) atomicAdd(total, v);  // allow: warp-size-hardcoded
}
