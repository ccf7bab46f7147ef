// case: warp-size-constexpr
// why: A default template argument is a constant expression too.
#include <hip/hip_runtime.h>

template <typename T, int Width = warpSize>  // expect: warp-size-constexpr
__device__ T group_min(T v) {
  for (int d = Width / 2; d > 0; d /= 2) v = min(v, __shfl_xor(v, d, Width));
  return v;
}

__global__ void minima(int* x) { x[threadIdx.x] = group_min(x[threadIdx.x]); }  // allow: warp-size-constexpr
