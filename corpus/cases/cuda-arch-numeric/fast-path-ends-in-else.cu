// case: cuda-arch-numeric
// why: The block after the conditional is its other arm, and gives the same result.
#include <cuda_runtime.h>

__global__ void scale(float* x, bool aligned) {
#if __CUDA_ARCH__ >= 860  // note: cuda-arch-numeric
  if (aligned) {
    x[threadIdx.x] += x[threadIdx.x];
  } else
#endif
  {
    x[threadIdx.x] *= 2.0f;
  }
}
