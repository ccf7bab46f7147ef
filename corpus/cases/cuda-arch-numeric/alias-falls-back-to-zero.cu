// case: cuda-arch-numeric
// why: The alias is 0 on AMD, so the kernel only traps.
#include <cuda_runtime.h>

#ifdef __CUDA_ARCH__  // allow: cuda-arch-numeric
#define DEVICE_ARCH __CUDA_ARCH__  // allow: cuda-arch-numeric
#else
#define DEVICE_ARCH 0  // allow: cuda-arch-numeric
#endif

__global__ void accumulate(double* total, const double* x) {
#if DEVICE_ARCH >= 600  // expect: cuda-arch-numeric
  atomicAdd(total, x[threadIdx.x]);
#else
  __builtin_trap();
#endif
}
