// case: shuffle-default-width
// why: The source lane includes the base of the caller's group.
#include <hip/hip_runtime.h>

__global__ void share_scale(float* x, const float* scales) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int lane = threadIdx.x % 32;
  const int base = __lane_id() & ~31;
  float s = lane == 0 ? scales[i / 32] : 0.0f;
  s = __shfl(s, base);
  x[i] = x[i] * s + __shfl(x[i], (threadIdx.x & 32) + 31);
}
