// case: divergent-spinlock
// why: Each thread waits for the thread before it, which is a lane of the same wave.
#include <cuda_runtime.h>

__global__ void ordered_sum(const float* x, volatile float* total) {
  __shared__ volatile int turn;  // allow: divergent-spinlock
  if (threadIdx.x == 0) turn = 0;
  __syncthreads();
  while (turn != threadIdx.x) {}  // expect: divergent-spinlock
  *total = *total + x[threadIdx.x];
  __threadfence_block();
  turn = threadIdx.x + 1;  // allow: divergent-spinlock
}
