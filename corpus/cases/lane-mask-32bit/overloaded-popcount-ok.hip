// case: lane-mask-32bit
// why: Overload resolution sends the ballot to the 64-bit function and the flags to the 32-bit one.
#include <hip/hip_runtime.h>

namespace bits {
__device__ inline int count(unsigned int x) { return __popc(x); }
__device__ inline int count(unsigned long long x) { return __popcll(x); }
}

__global__ void tally(const unsigned* flags, int* per_item, int* nonzero) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  per_item[i] = bits::count(flags[i]);
  const int n = bits::count(__ballot(flags[i] != 0));
  if (__lane_id() == 0) atomicAdd(nonzero, n);
}
