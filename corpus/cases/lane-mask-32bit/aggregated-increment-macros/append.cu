// case: lane-mask-32bit
// why: The macro hands a whole-wave ballot to __popc, which counts lanes 0 to 31 only.
#include <cuda_runtime.h>
#include "wave_macros.cuh"

__global__ void count_frontier(const int* depth, int level, int* size) {
  const bool next = depth[blockIdx.x * blockDim.x + threadIdx.x] == level;
  const auto votes = WAVE_VOTE(next);  // allow: lane-mask-32bit
  const int n = COUNT_LANES(votes);  // expect: lane-mask-32bit
  if (threadIdx.x % warpSize == 0) atomicAdd(size, n);
}
