// case: warp-size-hardcoded
// why: On 64 lanes the lanes start at 0 to 63 but step by 32, so most elements are added twice.
#include <hip/hip_runtime.h>

__global__ void csr_row_sums(const int* start, const float* value, float* y) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) / warpSize;  // allow: warp-size-hardcoded
  const int lane = __lane_id();  // allow: warp-size-hardcoded
  float s = 0.0f;
  for (int j = start[row] + lane; j < start[row + 1]; j += 32) s += value[j];  // expect: warp-size-hardcoded
  atomicAdd(&y[row], s);
}
