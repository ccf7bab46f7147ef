// case: warp-size-hardcoded
// why: The scan spans the wave, so on 64 lanes lane 31 holds only half of the total.
#include <hip/hip_runtime.h>

__global__ void wave_totals(const int* x, int* totals) {
  const int lane = threadIdx.x % warpSize;  // allow: warp-size-hardcoded
  int v = x[threadIdx.x];
  for (int d = 1; d < warpSize; d *= 2) {  // allow: warp-size-hardcoded
    const int up = __shfl_up(v, d);  // allow: warp-size-hardcoded
    if (lane >= d) v += up;  // allow: warp-size-hardcoded
  }
  if (lane == 31) totals[threadIdx.x / warpSize] = v;  // expect: warp-size-hardcoded
}
