// case: shuffle-default-width
// why: Each group of 32 owns a row, but on 64 lanes the second group reads the first group's column indices.
#include <hip/hip_runtime.h>

__global__ void ell_gather(const int* columns, const float* dense, float* out) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) >> 5;  // allow: shuffle-default-width
  const int lane = threadIdx.x & 31;  // allow: shuffle-default-width
  const int mine = columns[row * 32 + lane];
  auto column = [&](int k) { return __shfl(mine, k); };  // expect: shuffle-default-width
  float s = 0.0f;
  for (int k = 0; k < 32; ++k) s += dense[column(k) * 32 + lane];  // allow: shuffle-default-width
  out[row * 32 + lane] = s;
}
