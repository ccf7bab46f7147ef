// case: divergent-barrier
// why: One thread writes the flag and all read it after a barrier, here through a helper.
#include <cuda_runtime.h>

__device__ bool is_last_block(unsigned* arrived) {
  __shared__ bool last;
  if (threadIdx.x == 0) last = atomicInc(arrived, gridDim.x) == gridDim.x - 1;
  __syncthreads();
  return last;
}

__global__ void finish(float* partial, unsigned* arrived) {
  __shared__ float sums[256];
  __threadfence();
  if (is_last_block(arrived)) {
    sums[threadIdx.x] = partial[threadIdx.x];
    __syncthreads();
    partial[threadIdx.x] = sums[255 - threadIdx.x];
  }
}
