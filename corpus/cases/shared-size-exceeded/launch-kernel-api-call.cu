// case: shared-size-exceeded -- --target gfx942
// why: The fifth argument asks for 81920 bytes of 65536.
#include <cuda_runtime.h>

enum { kBins = 20480 }; // allow: shared-size-exceeded

__global__ void histogram(unsigned *bins) { // allow: shared-size-exceeded
  extern __shared__ unsigned local[]; // allow: shared-size-exceeded
  local[threadIdx.x] = bins[threadIdx.x];
  __syncthreads();
  bins[threadIdx.x] = local[255 - threadIdx.x];
}

void run(unsigned *bins, cudaStream_t stream) {
  void *args[] = {&bins};
  cudaLaunchKernel((const void *)histogram, dim3(1), dim3(256), args, kBins * sizeof(unsigned), stream); // expect: shared-size-exceeded
}
