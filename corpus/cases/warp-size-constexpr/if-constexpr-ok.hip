// case: warp-size-constexpr
// why: A plain if, a const local, a default argument and a lambda all read warpSize at run time.
#include <hip/hip_runtime.h>

__device__ float wave_sum(float v, int width = warpSize) {
  if (warpSize == 64) v += __shfl_xor(v, 32, width);
  for (int d = 16; d > 0; d /= 2) v += __shfl_xor(v, d, width);
  return v;
}

__global__ void sums(float* x) {
  const int width = warpSize;
  auto lane = [&] { return threadIdx.x % warpSize; };
  const float total = wave_sum(x[threadIdx.x]);
  if (lane() == 0) x[threadIdx.x / width] = total;
}
