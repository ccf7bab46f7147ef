// case: implicit-warp-sync
// why: Each thread has its own run of eight slots, so neighbouring indices belong to the same thread.
#include <cuda_runtime.h>

__global__ void running_sums(const float* x, float* y) {
  __shared__ float scratch[128 * 8];
  float* mine = scratch + threadIdx.x * 8;
  mine[0] = x[threadIdx.x * 8];
  for (int k = 1; k < 8; ++k) mine[k] = mine[k - 1] + x[threadIdx.x * 8 + k];
  y[threadIdx.x] = mine[7] - mine[3];
}
