// case: cuda-arch-numeric
// why: AMD takes the first arm and never reaches the numeric tests.
#include <cuda_runtime.h>

__global__ void axpy(float *y, const float *x, float a) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
#if defined(GGML_USE_HIP)
  y[i] = fmaf(a, x[i], y[i]);
#elif __CUDA_ARCH__ >= 800
  y[i] = fmaf(a, __ldg(x + i), y[i]);
#elif __CUDA_ARCH__ >= 700
  y[i] += a * x[i];
#else
  __builtin_trap();
#endif
}
