#pragma once
#include <cuda_runtime.h>

template <typename T>
__device__ T block_max(T v, T* scratch, bool enabled = true) {
  if (!enabled) return v;  // allow: divergent-barrier
  scratch[threadIdx.x] = v;
  __syncthreads();  // allow: divergent-barrier
  for (unsigned t = 0; t < blockDim.x; ++t) v = max(v, scratch[t]);
  return v;
}
