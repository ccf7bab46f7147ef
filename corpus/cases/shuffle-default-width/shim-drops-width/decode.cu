// case: shuffle-default-width
// why: The caller passes a width, but the AMD shim leaves it out.
#include "compat.h"

__global__ void decode(const unsigned char* q, const float* scales, float* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float mine = threadIdx.x % 32 == 0 ? scales[i / 32] : 0.0f;
  out[i] = q[i] * __shfl_sync(0xffffffff, mine, 0, 32);  // expect: shuffle-default-width
}
