// case: divergent-spinlock
// why: The loop repeats a helper that tries the lock, and all lanes want the same one.
#include <cuda_runtime.h>

namespace locks {
__device__ bool try_acquire(unsigned* word) { return atomicCAS(word, 0u, 1u) == 0u; }  // allow: divergent-spinlock
__device__ void release(unsigned* word) { atomicExch(word, 0u); }
}

__global__ void accumulate(const double* x, unsigned* word, volatile double* sum) {
  while (!locks::try_acquire(word)) {}  // expect: divergent-spinlock
  *sum = *sum + x[threadIdx.x];
  __threadfence();
  locks::release(word);
}
