// case: warp-size-hardcoded
// why: 32 is the number of values in a quantisation block; lanes and the reduction follow warpSize.
#include <hip/hip_runtime.h>

#define QK 32

struct BlockQ8 {
  float scale;
  signed char q[QK];
};

__global__ void gemv_q8(const BlockQ8* w, const float* x, float* y, int cols) {
  const int blocks = cols / QK;
  float s = 0.0f;
  for (int b = threadIdx.x; b < blocks; b += blockDim.x) {
    const BlockQ8& block = w[blockIdx.x * blocks + b];
    for (int k = 0; k < QK; ++k) s += block.scale * block.q[k] * x[b * QK + k];
  }
  for (int d = warpSize / 2; d > 0; d /= 2) s += __shfl_down(s, d);
  if (threadIdx.x % warpSize == 0) atomicAdd(&y[blockIdx.x], s);
}
