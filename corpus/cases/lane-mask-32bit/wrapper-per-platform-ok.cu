// case: lane-mask-32bit
// why: The wrapper, its type and the count all change with the platform.
#include <cstdint>
#if defined(USE_ROCM)
#include <hip/hip_runtime.h>
typedef uint64_t mask_t;
#define MASK_ONE 1ull
__device__ inline mask_t vote(int pred) { return __ballot(pred); }
__device__ inline int count_lanes(mask_t m) { return __popcll(m); }
#else
typedef uint32_t mask_t;
#define MASK_ONE 1u
__device__ inline mask_t vote(int pred) { return __ballot_sync(0xFFFF'FFFF, pred); }
__device__ inline int count_lanes(mask_t m) { return __popc(m); }
#endif

__global__ void rank_kept(const int* keep, int* rank) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int lane = threadIdx.x % warpSize;
  rank[i] = count_lanes(vote(keep[i]) & ((MASK_ONE << lane) - 1));
}
