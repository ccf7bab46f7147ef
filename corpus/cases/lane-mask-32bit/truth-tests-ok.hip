// case: lane-mask-32bit
// why: Conversions to bool look at all 64 bits.
#include <hip/hip_runtime.h>

__device__ bool anyone(bool pred) { return __ballot(pred); }

__global__ void drain(int* work, int* idle) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  while (__ballot(work[i] > 0)) work[i] -= 1;
  const int none = !__ballot(work[i] == 0);
  const unsigned some = __ballot(work[i] < -8) ? 1u : 0u;
  idle[i] = none + some + anyone(work[i] < -16);
}
