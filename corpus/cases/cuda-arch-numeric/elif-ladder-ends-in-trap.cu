// case: cuda-arch-numeric
// why: AMD passes neither test and lands in the arm that only traps.
#include <cuda_runtime.h>

__global__ void axpy(float *y, const float *x, float a) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
#if __CUDA_ARCH__ >= 800 // expect: cuda-arch-numeric
  y[i] = fmaf(a, __ldg(x + i), y[i]);
#elif __CUDA_ARCH__ >= 700 // allow: cuda-arch-numeric
  y[i] += a * x[i];
#else
  __builtin_trap();
#endif
}
