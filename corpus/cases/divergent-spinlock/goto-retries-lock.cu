// case: divergent-spinlock
// why: The backward goto is a spin loop that every lane runs on one word.
#include <cuda_runtime.h>

__global__ void append(int* lock, volatile int* size, int* list) {
retry:  // allow: divergent-spinlock
  if (atomicCAS(lock, 0, 1) != 0) goto retry;  // expect: divergent-spinlock
  const int at = *size;
  list[at] = threadIdx.x;
  *size = at + 1;
  __threadfence();
  atomicExch(lock, 0);
}
