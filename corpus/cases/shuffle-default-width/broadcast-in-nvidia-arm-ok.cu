// case: shuffle-default-width
// why: Only NVIDIA reaches the shuffle without a width.
#include <cuda_runtime.h>

__global__ void scale_rows(float* x) {
  const int row = threadIdx.x >> 5;
  float& v = x[row * 32 + (threadIdx.x & 31)];
#if !defined(USE_ROCM)
  v /= __shfl_sync(0xffffffffu, v, 31);
#else
  v /= __shfl(v, 31, 32);
#endif
}
