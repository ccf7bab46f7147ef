// case: warp-size-constexpr -- --rocm 6.2 --target gfx90a,gfx942
// why: In ROCm 6.2 warpSize is a constexpr int.
#include <hip/hip_runtime.h>

__global__ void wave_heads(const int* x, int* out) {
  __shared__ int heads[256 / warpSize];
  if (threadIdx.x % warpSize == 0) heads[threadIdx.x / warpSize] = x[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = heads[0];
}
