// case: divergent-spinlock
// why: All threads but the block's first have returned before the lock is taken.
#include <cuda_runtime.h>
#include <cooperative_groups.h>

__global__ void merge(const float* partial, int* lock, volatile float* best) {
  const auto block = cooperative_groups::this_thread_block();
  if (block.thread_rank() != 0) return;
  while (atomicCAS(lock, 0, 1) != 0) {}
  if (partial[blockIdx.x] > *best) *best = partial[blockIdx.x];
  __threadfence();
  atomicExch(lock, 0);
}
