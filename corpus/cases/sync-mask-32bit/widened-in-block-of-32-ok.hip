// case: sync-mask-32bit
// why: The block has 32 threads, so lanes 32 to 63 are never at the call.
#include <hip/hip_runtime.h>

__global__ void __launch_bounds__(32) row_max(const float* x, float* out) {
  float v = x[blockIdx.x * 32 + threadIdx.x];
  for (int d = 16; d > 0; d /= 2) v = fmaxf(v, __shfl_xor_sync(0xffffffffull, v, d, 32));
  out[blockIdx.x] = v;
}

void launch(const float* x, float* out, int rows) { row_max<<<rows, 32>>>(x, out); }
