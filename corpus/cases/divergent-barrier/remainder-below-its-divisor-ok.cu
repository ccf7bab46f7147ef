// case: divergent-barrier
// why: A remainder is always below its divisor, so nobody returns.
#include <cuda_runtime.h>

__global__ void wrap(float* x, unsigned rows) {
  const unsigned row = (blockIdx.x + threadIdx.y) % rows;
  if (row >= rows) return;
  __syncthreads();
  x[row] = 0.0f;
}
