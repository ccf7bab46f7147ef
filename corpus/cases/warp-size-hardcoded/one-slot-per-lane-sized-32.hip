// case: warp-size-hardcoded
// why: The row has 32 slots but is indexed by a lane that reaches 63.
#include <hip/hip_runtime.h>

__global__ void __launch_bounds__(128) stage(const float* x, float* y) {
  __shared__ float slots[4][32];  // expect: warp-size-hardcoded
  const int wave = threadIdx.x / warpSize;  // allow: warp-size-hardcoded
  const int lane = __lane_id();  // allow: warp-size-hardcoded
  slots[wave][lane] = x[threadIdx.x];  // allow: warp-size-hardcoded
  __syncthreads();
  y[threadIdx.x] = slots[wave][lane ^ 1];  // allow: warp-size-hardcoded
}
