// case: lane-mask-32bit -- --target amdgcnspirv
// why: SPIR-V may be finished for a 64-lane device.
#include <hip/hip_runtime.h>

__global__ void count_set(const int* flags, int* total) {
  unsigned votes = 0;  // allow: lane-mask-32bit
  votes |= __ballot(flags[blockIdx.x * blockDim.x + threadIdx.x]);  // expect: lane-mask-32bit
  if (__lane_id() == 0) atomicAdd(total, __popc(votes));  // allow: lane-mask-32bit
}
