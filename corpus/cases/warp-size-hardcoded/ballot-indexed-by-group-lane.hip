// case: warp-size-hardcoded
// why: The ballot has 64 bits, and lanes 32 to 63 rank themselves as if they were lanes 0 to 31.
#include <hip/hip_runtime.h>

__device__ int lane_id() { return threadIdx.x & 0x1f; }  // allow: warp-size-hardcoded

__global__ void ranks(const int* keep, int* rank) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned long long votes = __ballot(keep[i]);  // expect: warp-size-hardcoded
  rank[i] = __popcll(votes & ((1ull << lane_id()) - 1));  // allow: warp-size-hardcoded
}
