// case: warp-size-hardcoded
// why: One array has a slot for the most waves and one for the most lanes; warpSize indexes both.
#include <hip/hip_runtime.h>

__global__ void __launch_bounds__(1024) heads_and_lanes(const int* x, int* out) {
  __shared__ int head_of_wave[32];
  __shared__ int first_wave[64];
  const int wave = threadIdx.x / warpSize;
  const int lane = threadIdx.x % warpSize;
  if (lane == 0) head_of_wave[wave] = x[threadIdx.x];
  if (wave == 0) first_wave[lane] = x[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = head_of_wave[wave] + first_wave[lane];
}
