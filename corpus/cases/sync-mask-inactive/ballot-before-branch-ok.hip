// case: sync-mask-inactive
// why: The mask is a ballot of the branch's own condition, or the active mask.
#include <hip/hip_runtime.h>

__global__ void fold_sixteen(float* x) {
  const auto members = __ballot_sync(~0ull, threadIdx.x < 16);
  if (threadIdx.x < 16) {
    float v = x[threadIdx.x];
    for (int d = 8; d > 0; d /= 2) v += __shfl_xor_sync(members, v, d, 16);
    x[threadIdx.x] = __shfl_sync(__activemask(), v, 0);
  }
}
