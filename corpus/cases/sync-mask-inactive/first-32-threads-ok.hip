// case: sync-mask-inactive
// why: The guard lets exactly the first wave through, whatever its width.
#include <hip/hip_runtime.h>

__global__ void fold_partials(const float* partial, float* out) {
  const int tid = threadIdx.x;
  if (tid < warpSize) {
    float v = partial[tid];
    for (int d = warpSize / 2; d > 0; d /= 2) v += __shfl_down_sync(~0ull, v, d);
    if (tid == 0) *out = v;
  }
}
