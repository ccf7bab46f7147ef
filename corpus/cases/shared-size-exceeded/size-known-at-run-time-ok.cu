// case: shared-size-exceeded
// why: The size depends on an argument, so nothing can be shown.
#include <cuda_runtime.h>

__global__ void flip(float* x, int cols) {
  extern __shared__ float row[];
  for (int c = threadIdx.x; c < cols; c += blockDim.x) row[c] = x[c];
  __syncthreads();
  for (int c = threadIdx.x; c < cols; c += blockDim.x) x[c] = row[cols - 1 - c];
}

void launch(float* x, int cols) { flip<<<131072, 256, cols * sizeof(float)>>>(x, cols); }
