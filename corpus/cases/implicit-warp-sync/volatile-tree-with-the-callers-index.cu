// case: implicit-warp-sync
// why: Each step reads what a neighbour has just written.
#include <cuda_runtime.h>

__device__ float group_sum(unsigned size, int rank, float x, volatile float* slots) {
  slots[rank] = x;  // allow: implicit-warp-sync
  for (int half = size / 2; half >= 1; half /= 2) {
    if (rank < half) {
      x += slots[rank + half];  // expect: implicit-warp-sync
      slots[rank] = x;  // allow: implicit-warp-sync
    }
  }
  return x;
}
