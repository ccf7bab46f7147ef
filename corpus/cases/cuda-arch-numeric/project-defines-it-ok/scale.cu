// case: cuda-arch-numeric
// why: The project gives AMD a high architecture number, so the body is compiled there.
#include "vendor.h"

__global__ void scale(float* x, float a) {
#if __CUDA_ARCH__ >= 700
  x[threadIdx.x] *= a;
#endif
}
