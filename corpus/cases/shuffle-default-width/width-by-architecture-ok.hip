// case: shuffle-default-width
// why: The group is the hardware wave on every target.
#include <hip/hip_runtime.h>

__global__ void share_scale(float* x, const float* scales) {
#if defined(__GFX9__)
  constexpr int kWave = 64;
#else
  constexpr int kWave = 32;
#endif
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float s = threadIdx.x % kWave == 0 ? scales[i / kWave] : 0.0f;
  x[i] *= __shfl(s, 0);
}
