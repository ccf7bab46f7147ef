// case: shared-size-exceeded -- --target sm_80,gfx950
// why: 128 KiB fits both selected targets.
#include <cuda_runtime.h>

__global__ void attend(float *o) {
  extern __shared__ char smem[];
  smem[threadIdx.x] = 1;
  __syncthreads();
  o[threadIdx.x] = smem[127 - threadIdx.x];
}

void run(float *o) {
  constexpr int smem_size = 128 << 10;
  cudaFuncSetAttribute((const void *)attend, cudaFuncAttributeMaxDynamicSharedMemorySize, smem_size);
  attend<<<1, 128, smem_size>>>(o);
}
