// case: divergent-spinlock
// why: Lanes that share a bin spin on the lock that one of them holds.
#include <hip/hip_runtime.h>

__global__ void add_to_bins(const int* bin_of, int* locks, double* bins) {
  const int bin = bin_of[blockIdx.x * blockDim.x + threadIdx.x];
  int held;
  do {  // expect: divergent-spinlock
    held = atomicExch(&locks[bin], 1);  // allow: divergent-spinlock
  } while (held != 0);  // allow: divergent-spinlock
  bins[bin] += 1.0;
  __threadfence();
  atomicExch(&locks[bin], 0);
}
