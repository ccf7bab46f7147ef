// case: lane-mask-32bit
// why: Each shift is reached only by lanes whose count stays below 32.
#include <hip/hip_runtime.h>

__global__ void lane_words(unsigned* low, unsigned* high) {
  const int lane = threadIdx.x % warpSize;
  if (lane < 32) {
    atomicOr(low, 1u << lane);
  } else {
    atomicOr(high, 1u << (lane - 32));
  }
}
