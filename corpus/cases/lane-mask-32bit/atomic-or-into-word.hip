// case: lane-mask-32bit
// why: The 32-bit atomic keeps only the lower half of the ballot.
#include <hip/hip_runtime.h>

__global__ void lanes_ever_busy(const int* work, unsigned int* busy) {  // allow: lane-mask-32bit
  const unsigned long long now = __ballot(work[blockIdx.x * blockDim.x + threadIdx.x] > 0);  // allow: lane-mask-32bit
  if (__lane_id() == 0) atomicOr(busy, static_cast<unsigned int>(now));  // expect: lane-mask-32bit
}
