// case: divergent-barrier
// why: In a block of one warp, thread 0 leaves before the barrier.
#include <cuda_runtime.h>

__global__ void finish(float* x) {
  if (blockDim.x <= 32) {
    if (threadIdx.x == 0) return;  // allow: divergent-barrier
  }
  __syncthreads();  // note: divergent-barrier
  x[threadIdx.x] = 0.0f;
}
