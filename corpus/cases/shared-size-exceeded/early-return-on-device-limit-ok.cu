// case: shared-size-exceeded
// why: The large launch is reached only if the device's own limit allows it.
#include <cuda_runtime.h>

__global__ void sort_tile(int *x) {
  extern __shared__ int keys[];
  keys[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = keys[255 - threadIdx.x];
}

static int block_limit() {
  int bytes = 0;
  cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);
  return bytes;
}

bool try_sort(int *x) {
  constexpr int need = 30000 * sizeof(int);
  if (need > block_limit()) return false;
  cudaFuncSetAttribute((const void *)sort_tile, cudaFuncAttributeMaxDynamicSharedMemorySize, need);
  sort_tile<<<1, 256, need>>>(x);
  return true;
}
