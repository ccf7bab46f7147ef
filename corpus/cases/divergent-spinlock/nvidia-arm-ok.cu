// case: divergent-spinlock
// why: Only NVIDIA, whose lanes progress independently, takes the lock.
#include <cuda_runtime.h>

__global__ void accumulate(const float* x, int* lock, float* total) {
#ifdef USE_ROCM
  atomicAdd(total, x[threadIdx.x]);
#else
  while (atomicCAS(lock, 0, 1) != 0) {}
  *total += x[threadIdx.x];
  __threadfence();
  atomicExch(lock, 0);
#endif
}
