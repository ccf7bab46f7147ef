// case: shared-size-exceeded -- --target sm_86,sm_90
// why: The opt-in asks for 131072 bytes, and sm_86 allows 101376.
#include <cuda_runtime.h>

__global__ void bin(const int* keys, int* out) {
  extern __shared__ int bins[];  // allow: shared-size-exceeded
  bins[threadIdx.x] = keys[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = bins[keys[0]];
}

void prepare() {
  cudaFuncSetAttribute(bin, cudaFuncAttributeMaxDynamicSharedMemorySize, 128 << 10);  // expect: shared-size-exceeded
}
