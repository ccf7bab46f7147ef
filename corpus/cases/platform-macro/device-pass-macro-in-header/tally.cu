// case: platform-macro
// why: The header's device-pass switch is off on AMD, so the kernel adds without an atomic.
#include <cuda_runtime.h>
#include "port.h"

__host__ __device__ inline void tally(float *bin, float w) {
#if MC_ON_DEVICE // allow: platform-macro
  atomicAdd(bin, w);
#else
  *bin += w;
#endif
}

__global__ void score(float *bins, const int *cell, const float *w) { tally(bins + cell[threadIdx.x], w[threadIdx.x]); }
