// case: unit-count-hardcoded
// why: The count feeds a printed peak rate and sizes no grid.
#include <cuda_runtime.h>
#include <cstdio>

constexpr int A100_NUM_SMS = 108;

__global__ void scale(float *x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] *= 2.f;
}

void bench(float *x, int n) {
  scale<<<(n + 255) / 256, 256>>>(x, n);
  std::printf("for reference, an A100 peaks at %.1f TFLOP/s\n", A100_NUM_SMS * 128 * 1.41e-3);
}
