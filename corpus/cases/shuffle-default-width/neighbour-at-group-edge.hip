// case: shuffle-default-width
// why: The last lane of a group expects its own value back, but on 64 lanes lane 31 reads the next row.
#include <hip/hip_runtime.h>

__global__ void forward_difference(const float* x, float* out) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
  const int lane = threadIdx.x % 32;
  const float v = x[row * 32 + lane];
  out[row * 32 + lane] = __shfl_down(v, 1) - v;  // expect: shuffle-default-width
}
