// case: sync-mask-inactive
// why: The guard admits exactly the first wave on every target.
#include <hip/hip_runtime.h>

__global__ void finish(const float* partial, float* out) {
  if (threadIdx.x < warpSize) {
    float v = partial[threadIdx.x];
    for (int d = warpSize / 2; d > 0; d >>= 1) v += __shfl_down_sync(~0ull, v, d);
    if (threadIdx.x == 0) *out = v;
  }
}

void run(const float* partial, float* out) { finish<<<1, 256>>>(partial, out); }
