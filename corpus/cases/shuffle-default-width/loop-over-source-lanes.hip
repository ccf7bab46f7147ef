// case: shuffle-default-width
// why: Sources 0 to 31 are the first group's lanes, for both groups of a 64-lane wave.
#include <hip/hip_runtime.h>

__global__ void sparse_rows(const int* column, const float* dense, float* out) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
  const int lane = threadIdx.x % 32;
  const int mine = column[row * 32 + lane];
  float sum = 0.0f;
  for (int j = 0; j < 32; ++j) {
    sum += dense[__shfl(mine, j) * 32 + lane];  // expect: shuffle-default-width
  }
  out[row * 32 + lane] = sum;
}
