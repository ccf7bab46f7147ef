// case: divergent-spinlock -- --target gfx942
// why: Half of the lanes compete for one lock.
#include <hip/hip_runtime.h>

__device__ int swap_if(int* address, int expected, int desired) {
  __hip_atomic_compare_exchange_strong(address, &expected, desired, __ATOMIC_RELAXED, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);  // allow: divergent-spinlock
  return expected;
}

__global__ void bump(int* lock, int* total) {
  if (threadIdx.x % 2 == 0) {
    while (swap_if(lock, 0, 1) != 0) {}  // expect: divergent-spinlock
    *total += 1;
    atomicExch(lock, 0);
  }
}
