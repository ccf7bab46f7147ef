// case: warp-size-hardcoded
// why: Indices and distances all work in 32s, so nothing disagrees yet.
#include <cuda_runtime.h>

constexpr int kWarp = 32;  // note: warp-size-hardcoded

__global__ void row_max(const float* x, float* out, int cols) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) / kWarp;  // allow: warp-size-hardcoded
  float m = -INFINITY;
  for (int c = threadIdx.x % kWarp; c < cols; c += kWarp) m = fmaxf(m, x[row * cols + c]);  // allow: warp-size-hardcoded
  for (int d = kWarp / 2; d > 0; d /= 2) m = fmaxf(m, __shfl_xor_sync(__activemask(), m, d));  // allow: warp-size-hardcoded
  if (threadIdx.x % kWarp == 0) out[row] = m;  // allow: warp-size-hardcoded
}
