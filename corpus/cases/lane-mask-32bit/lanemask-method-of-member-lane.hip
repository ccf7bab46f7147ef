// case: lane-mask-32bit
// why: The shift is done in 32 bits before it is widened, and the member can be as large as 63.
#include <hip/hip_runtime.h>

struct WaveContext {
  int lane;  // allow: lane-mask-32bit
  __device__ WaveContext() : lane(threadIdx.x & (warpSize - 1)) {}  // allow: lane-mask-32bit
  __device__ unsigned long long below() const {
    return (1u << lane) - 1u;  // expect: lane-mask-32bit
  }
};

__global__ void rank_hits(const int* hit, int* rank) {
  const WaveContext w;
  rank[threadIdx.x] = __popcll(__ballot(hit[threadIdx.x]) & w.below());  // allow: lane-mask-32bit
}
