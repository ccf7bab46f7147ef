// case: shuffle-default-width
// why: Constant xor distances below 32 stay inside the group.
#include <hip/hip_runtime.h>

__device__ int fold_halves(int v) {
  return max(v, __shfl_xor(v, 16));  // note: shuffle-default-width
}

__global__ void fold_rows(const int* x, int* out) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
  const int lane = threadIdx.x % 32;
  const int m = fold_halves(x[row * 32 + lane]);  // allow: shuffle-default-width
  if (lane < 16) out[row * 16 + lane] = m;
}
