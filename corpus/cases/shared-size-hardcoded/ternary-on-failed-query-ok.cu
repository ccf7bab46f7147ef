// case: shared-size-hardcoded
// why: The constant is used only when the query fails.
#include <cuda_runtime.h>

__global__ void stage(float *x) {
  extern __shared__ float s[];
  s[threadIdx.x] = x[threadIdx.x];
}

bool try_stage(float *x, int smem_bytes) {
  int queried = 0;
  const cudaError_t err = cudaDeviceGetAttribute(&queried, cudaDevAttrMaxSharedMemoryPerBlock, 0);
  const int max_smem = err == cudaSuccess ? queried : 48 * 1024;
  if (smem_bytes > max_smem) return false;
  stage<<<1, 256, smem_bytes>>>(x);
  return true;
}
