// case: shared-size-exceeded -- --target sm_80,sm_90,gfx950
// why: 131072 bytes fit each selected target.
#include <cuda_runtime.h>

__global__ void bin(const int* keys, int* out) {
  extern __shared__ int bins[];
  bins[threadIdx.x] = keys[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = bins[keys[0]];
}

void launch(const int* keys, int* out) {
  cudaFuncSetAttribute((const void*)bin, cudaFuncAttributeMaxDynamicSharedMemorySize, 128 << 10);
  bin<<<1, 256, 128 << 10>>>(keys, out);
}
