// case: implicit-warp-sync
// why: The write after the barrier goes to the second half of the buffer, and the read to the first.
#include <cuda_runtime.h>

__global__ void gradient(float* x) {
  extern __shared__ float pool[];
  float* value = pool;
  float* slope = pool + blockDim.x;
  value[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  slope[threadIdx.x] = value[threadIdx.x];
  slope[threadIdx.x] -= value[threadIdx.x ^ 1];
  __syncthreads();
  x[threadIdx.x] = slope[blockDim.x - 1 - threadIdx.x];
}
