// case: shared-size-hardcoded
// why: The planner accepts up to an H100's 227 KiB, more than any default AMD target has.
#include <cuda_runtime.h>

struct Planner {
  int smem_capacity = 232448; // expect: shared-size-hardcoded
  bool fits(int smem_bytes) const { return smem_bytes <= smem_capacity; } // allow: shared-size-hardcoded
};

__global__ void gemm(float *c) {
  extern __shared__ float tiles[];
  tiles[threadIdx.x] = c[threadIdx.x];
}

void run(float *c, int smem_bytes) {
  if (!Planner{}.fits(smem_bytes)) return; // allow: shared-size-hardcoded
  cudaFuncSetAttribute((const void *)gemm, cudaFuncAttributeMaxDynamicSharedMemorySize, smem_bytes); // allow: shared-size-hardcoded
  gemm<<<1, 256, smem_bytes>>>(c); // allow: shared-size-hardcoded
}
