// case: shuffle-default-width
// why: The block is as wide as the device says that its wave is.
#include <hip/hip_runtime.h>

__global__ void divide_by_pivot(float* x) {
  const int at = (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  x[at] /= __shfl(x[at], 0);
}

void launch(const hipDeviceProp_t& prop, float* x, int rows) {
  hipLaunchKernelGGL(divide_by_pivot, dim3(rows / 4), dim3(prop.warpSize, 4), 0, 0, x);
}
