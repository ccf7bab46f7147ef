// case: sync-mask-32bit
// why: The header replaces the xor shuffle, but the upward one still reaches HIP's own.
#include "vendor.h"

__global__ void neighbours(const float* x, float* pair, float* before) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  pair[i] = __shfl_xor_sync(0xffffffff, x[i], 1, 32);
  before[i] = __shfl_up_sync(0xffffffff, x[i], 1, 32);  // expect: sync-mask-32bit
}
