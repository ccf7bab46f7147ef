// case: cuda-arch-numeric
// why: AMD only loses an unrolling hint.
#include <cuda_runtime.h>

__global__ void sum_rows(const float *m, float *out) {
  float s = 0.f;
#if __CUDA_ARCH__ >= 800 // note: cuda-arch-numeric
#pragma unroll 8
#endif
  for (int c = 0; c < 64; ++c) s += m[threadIdx.x * 64 + c];
  out[threadIdx.x] = s;
}
