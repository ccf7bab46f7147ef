// case: shuffle-default-width
// why: Only the launch shows the groups of 32; on 64 lanes odd rows take the row above's pivot.
#include <hip/hip_runtime.h>

__global__ void divide_by_pivot(float* x) {
  const int at = (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  x[at] /= __shfl(x[at], 0);  // expect: shuffle-default-width
}

void launch(float* x, int rows) {
  hipLaunchKernelGGL(divide_by_pivot, dim3(rows / 4), dim3(32, 4), 0, 0, x);  // allow: shuffle-default-width
}
