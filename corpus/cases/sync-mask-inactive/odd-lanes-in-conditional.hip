// case: sync-mask-inactive -- --target gfx90a
// why: Only odd lanes evaluate the shuffle, but the mask names all lanes.
#include <hip/hip_runtime.h>

__global__ void interleave(const float* x, float* y) {
  const float v = x[threadIdx.x];
  y[threadIdx.x] = (threadIdx.x & 1) ? __shfl_up_sync(~0ull, v, 2) : v;  // expect: sync-mask-inactive
}
