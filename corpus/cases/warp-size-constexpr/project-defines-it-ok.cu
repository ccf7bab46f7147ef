// case: warp-size-constexpr
// why: The project's own macro replaces the built-in with a constant.
#include <cuda_runtime.h>

#define warpSize 32

__global__ void row_heads(const int* x, int* out) {
  __shared__ int heads[256 / warpSize];
  if (threadIdx.x % warpSize == 0) heads[threadIdx.x / warpSize] = x[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = heads[0];
}

void launch(const int* x, int* out) { row_heads<<<1, 8 * warpSize>>>(x, out); }
