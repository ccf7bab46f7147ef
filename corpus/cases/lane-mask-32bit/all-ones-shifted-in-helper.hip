// case: lane-mask-32bit
// why: The helper shifts 32 ones by its argument, and the caller passes a lane that runs to 63.
#include <hip/hip_runtime.h>

__device__ unsigned long long lanes_from(int first) {
  return ~0u << first;  // expect: lane-mask-32bit
}

__global__ void next_head(const int* is_head, int* next) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned long long heads = __ballot(is_head[i]);
  next[i] = __ffsll(heads & lanes_from(__lane_id())) - 1;  // allow: lane-mask-32bit
}
