// case: shared-size-hardcoded
// why: The constant is kept only when the query fails.
#include <cuda_runtime.h>

__global__ void flip(float* x, int cols) {
  extern __shared__ float row[];
  row[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = row[cols - 1 - threadIdx.x];
}

bool launch(float* x, int cols, int device) {
  int max_smem = 48 * 1024;
  cudaDeviceGetAttribute(&max_smem, cudaDevAttrMaxSharedMemoryPerBlockOptin, device);
  const int bytes = cols * sizeof(float);
  if (bytes > max_smem) return false;
  flip<<<1, 256, bytes>>>(x, cols);
  return true;
}
