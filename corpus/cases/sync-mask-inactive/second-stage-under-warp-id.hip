// case: sync-mask-inactive
// why: Only threads 0 to 31 run the second stage, while the mask names 64 lanes.
#include <hip/hip_runtime.h>
#include <cstdint>

#define FULL_MASK UINT64_MAX  // allow: sync-mask-inactive
constexpr int kWarp = 32;  // allow: sync-mask-inactive

__global__ void finish(const float* partial, float* out) {
  const int warp_id = threadIdx.x / kWarp;  // allow: sync-mask-inactive
  if (warp_id == 0) {  // allow: sync-mask-inactive
    float v = partial[threadIdx.x];
    for (int d = 16; d > 0; d >>= 1) v += __shfl_down_sync(FULL_MASK, v, d, kWarp);  // expect: sync-mask-inactive
    if (threadIdx.x == 0) *out = v;
  }
}
