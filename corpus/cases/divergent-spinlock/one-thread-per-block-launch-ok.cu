// case: divergent-spinlock
// why: Each block has a single thread, so no two lanes of a wave compete.
#include <cuda_runtime.h>

__global__ void push(int* lock, volatile int* size, int* list) {
  while (atomicCAS(lock, 0, 1) != 0) {}
  list[*size] = blockIdx.x;
  *size = *size + 1;
  __threadfence();
  atomicExch(lock, 0);
}

void run(int* lock, int* size, int* list, int n) { push<<<n, 1>>>(lock, size, list); }
