// case: sync-mask-inactive -- --target gfx942
// why: The only target has all 64 lanes.
#include <hip/hip_runtime.h>

__global__ void swap_pairs(int* x) {
  __shared__ int stage[256];
  stage[threadIdx.x] = x[threadIdx.x];
  __syncwarp(~0ull);
  x[threadIdx.x] = stage[threadIdx.x ^ 1];
}
