// case: divergent-spinlock
// why: Each lane waits for its turn, which comes after the turn of a lane in its own wave.
#include <cuda_runtime.h>

__global__ void append(unsigned* next, volatile unsigned* serving, int* log) {
  const unsigned ticket = atomicAdd(next, 1u);
  while (*serving != ticket) {}  // expect: divergent-spinlock
  log[ticket] = threadIdx.x;
  __threadfence();
  *serving = ticket + 1;
}
