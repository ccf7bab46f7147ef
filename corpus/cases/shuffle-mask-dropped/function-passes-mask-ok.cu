// case: shuffle-mask-dropped
// why: The wrapper hands its mask to the intrinsic.
#include <cuda_runtime.h>

__device__ inline bool any_of(unsigned long long mask, bool pred) {
  return __any_sync(mask, pred);
}

__global__ void flag_quads(const int* x, int* out) {
  const unsigned long long quad = 0xfull << (threadIdx.x % warpSize & ~3);
  out[threadIdx.x] = any_of(quad, x[threadIdx.x] < 0);
}
