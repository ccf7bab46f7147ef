// case: divergent-spinlock
// why: Every lane spins on the same flag.
#include <cuda_runtime.h>

#include <cuda/atomic>

__global__ void bump(int* word, int* total) {
  cuda::atomic_ref<int, cuda::thread_scope_device> lock(*word);
  while (lock.exchange(1) == 1) {}  // expect: divergent-spinlock
  *total += 1;
  lock.store(0);
}
