// case: cuda-arch-numeric
// why: The alias is 0 on AMD, so the constant if drops the store.
#include <cuda_runtime.h>

#if defined(__CUDA_ARCH__)  // allow: cuda-arch-numeric
#define PTX_ARCH __CUDA_ARCH__  // allow: cuda-arch-numeric
#else
#define PTX_ARCH 0  // allow: cuda-arch-numeric
#endif

__global__ void scale(float* x, float a) {
  if constexpr (PTX_ARCH >= 700) {  // expect: cuda-arch-numeric
    x[threadIdx.x] *= a;
  }
}
