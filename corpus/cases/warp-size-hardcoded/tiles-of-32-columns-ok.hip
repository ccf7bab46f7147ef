// case: warp-size-hardcoded
// why: The 32 counts columns of a tile, not threads.
#include <hip/hip_runtime.h>

constexpr int kColumns = 128;

__global__ void __launch_bounds__(256) sum_tiles(const float* x, float* out) {
  __shared__ float rows[8][kColumns / 32];
  const int wave = threadIdx.x / warpSize;
  if (threadIdx.x % warpSize < kColumns / 32) rows[wave][threadIdx.x % warpSize] = x[threadIdx.x];
  __syncthreads();
  for (int tile = 0; tile < kColumns / 32; ++tile) out[threadIdx.x] += rows[wave][tile];
}
