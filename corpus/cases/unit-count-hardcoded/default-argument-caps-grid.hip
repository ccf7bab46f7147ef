// case: unit-count-hardcoded
// why: The cap is one MI250 die's unit count; any grid gives the right result.
#include <hip/hip_runtime.h>
#include <algorithm>

__global__ void scale(float* x, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) x[i] *= 2.0f;
}

void launch(float* x, int n, int cu_count = 104) {  // note: unit-count-hardcoded
  const int blocks = std::min((n + 255) / 256, cu_count * 8);  // allow: unit-count-hardcoded
  hipLaunchKernelGGL(scale, dim3(blocks), dim3(256), 0, 0, x, n);  // allow: unit-count-hardcoded
}
