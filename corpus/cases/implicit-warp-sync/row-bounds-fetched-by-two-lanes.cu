// case: implicit-warp-sync
// why: Lanes 0 and 1 store the row's bounds and all lanes read them with no sync.
#include <cuda_runtime.h>

__global__ void spmv(const int* start, const float* value, float* y) {
  __shared__ volatile int bounds[8][2];
  const int lane = threadIdx.x & 31;
  const int warp = threadIdx.x >> 5;
  const int row = blockIdx.x * 8 + warp;
  if (lane < 2) bounds[warp][lane] = start[row + lane];  // allow: implicit-warp-sync
  const int first = bounds[warp][0];  // expect: implicit-warp-sync
  const int last = bounds[warp][1];  // allow: implicit-warp-sync
  float s = 0.0f;
  for (int j = first + lane; j < last; j += 32) s += value[j];
  atomicAdd(&y[row], s);
}
