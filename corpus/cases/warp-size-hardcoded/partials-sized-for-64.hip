// case: warp-size-hardcoded
// why: The array has a slot per 64 threads, but 32-lane targets have twice as many waves.
#include <hip/hip_runtime.h>

__global__ void __launch_bounds__(256) wave_heads(const int* x, int* out) {
  __shared__ int heads[256 / 64];  // expect: warp-size-hardcoded
  if (threadIdx.x % warpSize == 0) heads[threadIdx.x / warpSize] = x[threadIdx.x];  // allow: warp-size-hardcoded
  __syncthreads();
  out[threadIdx.x] = heads[threadIdx.x / warpSize];  // allow: warp-size-hardcoded
}
