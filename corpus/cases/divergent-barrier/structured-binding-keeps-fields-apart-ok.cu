// case: divergent-barrier
// why: The first binding comes from the block index, and only it guards the barrier.
#include <cuda_runtime.h>

struct Place {
  unsigned row, column;
};

__device__ Place locate() { return {blockIdx.x, threadIdx.x}; }

__global__ void mirror(float* a, const int* enabled) {
  __shared__ float s[256];
  const auto [row, column] = locate();
  if (enabled[row]) {
    s[column] = a[row * 256 + column];
    __syncthreads();
    a[row * 256 + column] = s[255 - column];
  }
}
