// case: warp-size-constexpr
// why: The const local is not a constant, so the array has no size.
#include <hip/hip_runtime.h>

__global__ void wave_heads(const int* x, int* out) {
  const int waves = 256 / warpSize;  // allow: warp-size-constexpr
  __shared__ int heads[waves];  // expect: warp-size-constexpr
  if (threadIdx.x % warpSize == 0) heads[threadIdx.x / warpSize] = x[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = heads[0];
}
