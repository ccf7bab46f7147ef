// case: implicit-warp-sync -- --target gfx942,gfx1100
// why: The 32 threads are one wave in lockstep on both selected targets.
#include <hip/hip_runtime.h>

__global__ void fold(const float* x, float* out) {
  __shared__ volatile float s[64];
  const int t = threadIdx.x;
  s[t] = x[t];
  __syncthreads();
  if (t < 32) {
    for (int d = 32; d > 0; d /= 2) s[t] = s[t] + s[t + d];
  }
  if (t == 0) *out = s[0];
}

void launch(const float* x, float* out) { fold<<<1, 64>>>(x, out); }
