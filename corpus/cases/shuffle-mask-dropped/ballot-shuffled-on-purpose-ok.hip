// case: shuffle-mask-dropped -- --target gfx90a
// why: A ballot is an ordinary value to pass between lanes.
#include <hip/hip_runtime.h>

__global__ void compare_votes(const int* x, unsigned long long* out) {
  unsigned long long mask = 0;
  if (x[threadIdx.x] > 0) mask = __ballot(x[threadIdx.x] > 9);
  out[threadIdx.x] = __shfl(mask, 0, 32);
}
