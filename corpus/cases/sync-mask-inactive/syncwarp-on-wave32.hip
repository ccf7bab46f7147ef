// case: sync-mask-inactive -- --target gfx1100
// why: __syncwarp does not cut its mask to 32 bits, so it names lanes that do not exist.
#include <hip/hip_runtime.h>

__global__ void swap_pairs(int* x) {
  __shared__ int stage[256];
  stage[threadIdx.x] = x[threadIdx.x];
  __syncwarp(~0ull);  // expect: sync-mask-inactive
  x[threadIdx.x] = stage[threadIdx.x ^ 1];
}
