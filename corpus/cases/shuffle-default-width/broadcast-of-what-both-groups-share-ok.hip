// case: shuffle-default-width
// why: Both halves of a wave hold the same number, so it does not matter which is read.
#include <hip/hip_runtime.h>

__global__ void __launch_bounds__(256) label(int* out) {
  const int quad = __shfl(threadIdx.x / 128, 0);
  out[threadIdx.x] = quad * 32 + threadIdx.x % 32;
}
