// case: sync-mask-32bit
// why: Only lanes 0 to 31 of the first wave reach the call, and the mask names just those.
#include <hip/hip_runtime.h>

__global__ void fold_partials(const float* partial, float* out) {
  if (threadIdx.x < 32) {
    float v = partial[threadIdx.x];
    for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(0xffffffffUL, v, d, 32);
    if (threadIdx.x == 0) *out = v;
  }
}
