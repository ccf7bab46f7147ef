// case: warp-size-hardcoded
// why: The 32s split a 64-bit value into words.
#include <hip/hip_runtime.h>

__device__ unsigned long long from_lane(unsigned long long v, int lane) {
  const unsigned low = __shfl(static_cast<unsigned>(v), lane);
  const unsigned high = __shfl(static_cast<unsigned>(v >> 32), lane);
  return static_cast<unsigned long long>(high) << 32 | low;
}

__global__ void last_key(unsigned long long* keys) {
  keys[threadIdx.x] = from_lane(keys[threadIdx.x], warpSize - 1);
}
