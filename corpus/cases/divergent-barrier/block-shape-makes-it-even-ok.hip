// case: divergent-barrier
// why: With the launch's 128 threads in one dimension, every test and trip count is the same in all.
#include <hip/hip_runtime.h>

constexpr int kBlock = 128;
constexpr int kItems = 4 * kBlock;

__global__ void __launch_bounds__(kBlock) passes(float* x, int rows) {
  for (int i = threadIdx.x; i < kItems; i += kBlock) {
    x[i] += 1.0f;
    __syncthreads();
  }
  if (threadIdx.x < kBlock) __syncthreads();
  if (threadIdx.y == 0) __syncthreads();
  const int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id / blockDim.x < rows) __syncthreads();
  x[id] *= 2.0f;
}

void launch(float* x, int rows) { hipLaunchKernelGGL(passes, dim3(rows), dim3(kBlock), 0, 0, x, rows); }
