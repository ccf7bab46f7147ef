// case: sync-mask-32bit
// why: The macro with the 32-bit mask is defined for NVIDIA only.
#include <cuda_runtime.h>
#include "compat.h"

template <int GROUP>
__device__ float group_dot(float qk) {
  for (int mask = GROUP / 2; mask >= 1; mask /= 2) qk += GPU_SHFL_XOR(qk, mask);
  return qk;
}

__global__ void logits(const float* q, const float* k, float* out) {
  out[threadIdx.x] = group_dot<4>(q[threadIdx.x] * k[threadIdx.x]);
}
