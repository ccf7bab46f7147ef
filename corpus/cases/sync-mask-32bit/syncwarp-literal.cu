// case: sync-mask-32bit
// why: __syncwarp takes a 64-bit mask on HIP, or none.
#include <cuda_runtime.h>

__global__ void swap_pairs(int* x) {
  __shared__ int stage[256];
  stage[threadIdx.x] = x[threadIdx.x];
  __syncwarp(0xffffffff);  // expect: sync-mask-32bit
  x[threadIdx.x] = stage[threadIdx.x ^ 1];
}
