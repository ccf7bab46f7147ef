// case: divergent-spinlock -- --target gfx1100,nvidia
// why: One lane in 32 is one per wave on both selected targets.
#include <hip/hip_runtime.h>

__global__ void count_warps(int* lock, int* count) {
  if ((threadIdx.x & 31) == 0) {
    while (atomicCAS(lock, 0, 1) != 0) {}
    *count += 1;
    __threadfence();
    atomicExch(lock, 0);
  }
}
