// case: divergent-spinlock
// why: The loop ends only for the lane that wins the lock.
#include <cuda_runtime.h>

__global__ void push(int* lock, int* stack, int* top) {
  for (;;) {  // expect: divergent-spinlock
    if (atomicCAS(lock, 0, 1) == 0) break;  // allow: divergent-spinlock
  }
  stack[(*top)++] = threadIdx.x;
  __threadfence();
  atomicExch(lock, 0);
}
