// case: cuda-arch-numeric
// why: On AMD the macro is always true and never reads the architecture.
#include <cuda_runtime.h>

#ifdef USE_ROCM
#define ARCH_AT_LEAST(major, minor) 1
#else
#define ARCH_AT_LEAST(major, minor) (__CUDA_ARCH__ >= (major) * 100 + (minor) * 10)
#endif

__global__ void add_bias(float *x, const float *bias) {
#if ARCH_AT_LEAST(7, 0)
  x[blockIdx.x * blockDim.x + threadIdx.x] += bias[threadIdx.x];
#endif
}
