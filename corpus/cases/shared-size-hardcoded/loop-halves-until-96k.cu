// case: shared-size-hardcoded
// why: The loop stops at a V100's 96 KiB, which is above the 64 KiB of most AMD targets.
#include <cuda_runtime.h>

__global__ void pool_rows(float *x, int rows, int cols) {
  extern __shared__ float staged[];
  for (int i = threadIdx.x; i < rows * cols; i += blockDim.x) staged[i] = x[i];
}

void run(float *x, int cols) {
  int rows = 64;
  while (rows > 1 && rows * cols * sizeof(float) > (96 << 10)) rows /= 2; // expect: shared-size-hardcoded
  const size_t smem = rows * cols * sizeof(float); // allow: shared-size-hardcoded
  cudaFuncSetAttribute((const void *)pool_rows, cudaFuncAttributeMaxDynamicSharedMemorySize, smem); // allow: shared-size-hardcoded
  pool_rows<<<1, 256, smem>>>(x, rows, cols); // allow: shared-size-hardcoded
}
