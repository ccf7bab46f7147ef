// case: divergent-barrier
// why: `counts` points into shared memory, so every thread reads the same total.
#include <cuda_runtime.h>

struct Scratch { int counts[257]; };

__global__ void drain(int* out) {
  __shared__ Scratch scratch;
  auto* counts = scratch.counts;
  counts[threadIdx.x] = out[threadIdx.x];
  __syncthreads();
  if (counts[0] > 0) {
    __syncthreads();
    out[threadIdx.x] = 0;
  }
}
