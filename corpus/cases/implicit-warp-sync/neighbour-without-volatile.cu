// case: implicit-warp-sync
// why: Each lane reads its neighbour's slot straight after writing its own.
#include <cuda_runtime.h>

__global__ void swap_pairs(float* x) {
  extern __shared__ float stage[];
  stage[threadIdx.x] = x[threadIdx.x];  // allow: implicit-warp-sync
  x[threadIdx.x] = stage[threadIdx.x ^ 1];  // expect: implicit-warp-sync
}
