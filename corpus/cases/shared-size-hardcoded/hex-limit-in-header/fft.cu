// case: shared-size-hardcoded
// why: 0xC000 is 48 KiB: it fits everywhere and leaves capacity unused.
#include <cuda_runtime.h>
#include "gpu_limits.h"

__global__ void fft_on_chip(float2 *x) {
  extern __shared__ float2 line[];
  line[threadIdx.x] = x[threadIdx.x];
}

bool try_fft(float2 *x, int n) {
  const size_t bytes = n * sizeof(float2);
  if (bytes > gpu::kMaxSharedMemPerBlock) return false; // allow: shared-size-hardcoded
  fft_on_chip<<<1, 256, bytes>>>(x); // allow: shared-size-hardcoded
  return true;
}
