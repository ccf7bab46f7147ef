// case: warp-size-constexpr
// why: A constexpr variable needs a constant argument, and warpSize is none.
#include <hip/hip_runtime.h>

constexpr __host__ __device__ int log2_of(int n) { return n <= 1 ? 0 : 1 + log2_of(n / 2); }

__global__ void wave_sums(float* x) {
  constexpr int steps = log2_of(warpSize);  // expect: warp-size-constexpr
  float v = x[threadIdx.x];
  for (int s = 0; s < steps; ++s) v += __shfl_xor(v, 1 << s);  // allow: warp-size-constexpr
  x[threadIdx.x] = v;
}
