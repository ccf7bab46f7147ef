// case: divergent-barrier
// why: 500 is no multiple of 128, so twelve threads make one trip fewer.
#include <hip/hip_runtime.h>

constexpr int kBlock = 128;
constexpr int kItems = 500;

__global__ void __launch_bounds__(kBlock) passes(float* x) {
  for (int i = threadIdx.x; i < kItems; i += kBlock) {  // allow: divergent-barrier
    x[i] += 1.0f;
    __syncthreads();  // expect: divergent-barrier
  }
  __syncthreads();
  x[threadIdx.x] += x[kItems - 1];
}

void launch(float* x) { hipLaunchKernelGGL(passes, dim3(1), dim3(kBlock), 0, 0, x); }
