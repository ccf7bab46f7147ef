// case: shuffle-mask-dropped
// why: The wrapper takes a mask and polls whichever lanes happen to be active, on every platform.
#include <cuda_runtime.h>

__device__ inline bool any_of(unsigned long long mask, bool pred) {  // allow: shuffle-mask-dropped
  return __any(pred);  // expect: shuffle-mask-dropped
}

__global__ void flag_quads(const int* x, int* out) {
  const unsigned long long quad = 0xfull << (threadIdx.x % warpSize & ~3);
  out[threadIdx.x] = any_of(quad, x[threadIdx.x] < 0);  // allow: shuffle-mask-dropped
}
