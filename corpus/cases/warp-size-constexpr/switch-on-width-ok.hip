// case: warp-size-constexpr
// why: warpSize is the run-time subject of the switch; the labels and template arguments are literals.
#include <hip/hip_runtime.h>

template <int W>
__device__ float wave_sum(float v) {
  for (int d = W / 2; d > 0; d /= 2) v += __shfl_xor(v, d, W);
  return v;
}

__global__ void sums(float* x) {
  switch (warpSize) {
    case 64: x[threadIdx.x] = wave_sum<64>(x[threadIdx.x]); break;
    default: x[threadIdx.x] = wave_sum<32>(x[threadIdx.x]); break;
  }
}
