// case: sync-mask-inactive -- --target gfx1100,gfx1201
// why: On 32 lanes the upper half of a shuffle's mask is dropped, and the whole wave is at the call.
#include <hip/hip_runtime.h>

__global__ void fold_partials(const float* partial, float* out) {
  if (threadIdx.x < 32) {
    float v = partial[threadIdx.x];
    for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(~0ull, v, d);
    if (threadIdx.x == 0) *out = v;
  }
}
