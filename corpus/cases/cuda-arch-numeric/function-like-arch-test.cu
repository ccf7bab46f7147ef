// case: cuda-arch-numeric
// why: The macro reads 0 >= 700 on AMD, so the kernel is empty.
#include <cuda_runtime.h>

#define ARCH_AT_LEAST(major, minor) (__CUDA_ARCH__ >= (major) * 100 + (minor) * 10) // allow: cuda-arch-numeric

__global__ void add_bias(float *x, const float *bias) {
#if ARCH_AT_LEAST(7, 0) // expect: cuda-arch-numeric
  x[blockIdx.x * blockDim.x + threadIdx.x] += bias[threadIdx.x];
#endif
}
