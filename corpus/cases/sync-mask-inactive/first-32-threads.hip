// case: sync-mask-inactive
// why: On 64 lanes the mask names lanes 32 to 63, which the guard keeps from the call.
#include <hip/hip_runtime.h>

__global__ void fold_partials(const float* partial, float* out) {
  const int tid = threadIdx.x;
  if (tid < 32) {  // allow: sync-mask-inactive
    float v = partial[tid];
    for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(~0ull, v, d, 32);  // expect: sync-mask-inactive
    if (tid == 0) *out = v;
  }
}
