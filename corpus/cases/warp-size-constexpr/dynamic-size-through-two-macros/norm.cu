// case: warp-size-constexpr
// why: On ROCm the macros expand to warpSize in host code.
#include <cuda_runtime.h>
#include "geometry.h"

__global__ void norm(float* x) {
  extern __shared__ float partial[];
  if (threadIdx.x % WARP_SIZE == 0) partial[threadIdx.x / WARP_SIZE] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] /= partial[0];
}

void run(float* x, int threads) {
  const size_t bytes = WARPS_IN(threads) * sizeof(float);  // expect: warp-size-constexpr
  norm<<<1, threads, bytes>>>(x);  // allow: warp-size-constexpr
}
