// case: warp-size-hardcoded
// why: The kernel gives each row a wave, but the launch gives it 32 threads, so on 64 lanes half of the columns are skipped.
#include <hip/hip_runtime.h>

__global__ void scale_rows(float* x, const float* factor, int cols) {
  const int row = blockIdx.x * blockDim.y + threadIdx.y;
  for (int c = threadIdx.x; c < cols; c += warpSize) x[row * cols + c] *= factor[row];  // expect: warp-size-hardcoded
}

void launch(float* x, const float* factor, int rows, int cols) {
  const dim3 block(32, 8);  // allow: warp-size-hardcoded
  hipLaunchKernelGGL(scale_rows, dim3(rows / 8), block, 0, 0, x, factor, cols);  // allow: warp-size-hardcoded
}
