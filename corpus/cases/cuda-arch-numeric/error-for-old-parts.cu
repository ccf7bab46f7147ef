// case: cuda-arch-numeric
// why: AMD reads 0 < 700 and stops at the #error.
#include <cuda_runtime.h>

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#if __CUDA_ARCH__ < 700  // expect: cuda-arch-numeric
#error "Volta or later is required"  // allow: cuda-arch-numeric
#endif
#endif

__global__ void zero(float* x) { x[threadIdx.x] = 0.0f; }
