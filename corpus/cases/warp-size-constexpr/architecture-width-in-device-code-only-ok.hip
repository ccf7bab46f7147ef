// case: warp-size-constexpr
// why: Only device code reads the width chosen by architecture; the launch does not depend on it.
#include <hip/hip_runtime.h>

#ifdef __GFX9__
constexpr int kWave = 64;
#else
constexpr int kWave = 32;
#endif
constexpr int kBlock = 256;

__global__ void firsts(const float* x, float* y) {
  __shared__ float first[kBlock / kWave];
  if (threadIdx.x % kWave == 0) first[threadIdx.x / kWave] = x[threadIdx.x];
  __syncthreads();
  y[threadIdx.x] = first[threadIdx.x / kWave];
}

void run(const float* x, float* y) { firsts<<<1, kBlock>>>(x, y); }
