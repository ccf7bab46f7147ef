// case: warp-size-hardcoded
// why: The ballot spans 64 lanes, and both lane 0 and lane 32 add its count.
#include <hip/hip_runtime.h>

struct Ids {
  int lane;
  __device__ Ids() : lane(threadIdx.x & 0x1f) {}  // expect: warp-size-hardcoded
};

__global__ void count_hits(const int* hit, int* total) {
  const Ids ids;  // allow: warp-size-hardcoded
  const int n = __popcll(__ballot(hit[blockIdx.x * blockDim.x + threadIdx.x]));  // allow: warp-size-hardcoded
  if (ids.lane == 0) atomicAdd(total, n);  // allow: warp-size-hardcoded
}
