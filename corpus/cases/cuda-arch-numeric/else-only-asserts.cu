// case: cuda-arch-numeric
// why: The arm that AMD takes is no fallback: it asserts.
#include <cuda_runtime.h>
#include <cassert>

__device__ float fused(float a, float b, float c) {
#if __CUDA_ARCH__ >= 900  // expect: cuda-arch-numeric
  return fmaf(a, b, c);
#elif __CUDA_ARCH__ >= 700  // allow: cuda-arch-numeric
  return a * b + c;
#else
  assert(false && "unsupported architecture");
  return 0.0f;
#endif
}

__global__ void axpy(float a, const float* x, float* y) { y[threadIdx.x] = fused(a, x[threadIdx.x], y[threadIdx.x]); }
