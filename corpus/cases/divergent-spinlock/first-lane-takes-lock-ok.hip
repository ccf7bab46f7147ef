// case: divergent-spinlock
// why: All lanes but the wave's first have left before the loop.
#include <hip/hip_runtime.h>

__global__ void count_waves(int* lock, int* count) {
  if (__lane_id() != 0) return;
  while (atomicCAS(lock, 0, 1) != 0) {}
  *count += 1;
  __threadfence();
  atomicExch(lock, 0);
}
