// case: shuffle-mask-dropped
// why: The macro takes a mask and passes a full one instead, on every platform.
#include <cuda_runtime.h>

#define WARP_SHFL(mask, v, source) __shfl_sync(0xffffffffu, (v), (source))  // expect: shuffle-mask-dropped

__global__ void share_first(int* x) {
  const bool low = threadIdx.x % 32 < 8;
  const unsigned members = __ballot_sync(0xffffffffu, low);
  if (low) x[threadIdx.x] = WARP_SHFL(members, x[threadIdx.x], 0);  // allow: shuffle-mask-dropped
  __syncthreads();
}
