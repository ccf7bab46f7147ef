// case: divergent-barrier
// why: Threads leave once their value is handed over, and the writes that they skip are never read.
#include <cuda_runtime.h>

__global__ void tree_sum(const float* x, float* out) {
  __shared__ float sums[256];
  const unsigned t = threadIdx.x;
  sums[t] = x[blockIdx.x * 256 + t];
  __syncthreads();
  for (unsigned stride = 128; stride > 0; stride /= 2) {
    if (t >= stride) return;
    sums[t] += sums[t + stride];
    __syncthreads();  // note: divergent-barrier
  }
  out[blockIdx.x] = sums[0];
}
