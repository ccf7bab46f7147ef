// case: shuffle-mask-dropped
// why: The mapped name waits for all 32 lanes, but only the odd ones reach it.
#ifdef __HIP_PLATFORM_AMD__
#include <hip/hip_runtime.h>
#else
#define __ballot(pred) __ballot_sync(0xffffffffu, pred)  // allow: shuffle-mask-dropped
#endif

__global__ void count_odd_lanes(const int* x, int* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  int n = 0;
  if (threadIdx.x & 1) {  // allow: shuffle-mask-dropped
    n = __popcll(__ballot(x[i] > 0));  // expect: shuffle-mask-dropped
  }
  __syncthreads();
  out[i] = n;
}
