// case: sync-mask-inactive
// why: Whether a wave is cut short depends on n, so no absent lane can be shown.
#include <hip/hip_runtime.h>

__global__ void pair_sums(float* x, int n, bool enabled) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (!enabled || i >= n) return;
  x[i] += __shfl_xor_sync(~0ull, x[i], 1);
}
