// case: divergent-spinlock
// why: The block is 8 wide, so the test of threadIdx.x leaves several lanes of each wave at the lock.
#include <cuda_runtime.h>

__global__ void merge_rows(const float* row_max, int* lock, volatile float* best) {
  if (threadIdx.x == 0) {  // allow: divergent-spinlock
    while (atomicCAS(lock, 0, 1) != 0) {}  // expect: divergent-spinlock
    if (row_max[threadIdx.y] > *best) *best = row_max[threadIdx.y];
    __threadfence();
    atomicExch(lock, 0);
  }
}

void run(const float* row_max, int* lock, float* best) { merge_rows<<<1, dim3(8, 32)>>>(row_max, lock, best); }  // allow: divergent-spinlock
