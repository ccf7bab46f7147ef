// case: divergent-spinlock
// why: The lane that is to fill the slot may be in the same wave as the one that waits for it.
#include <cuda_runtime.h>

__device__ int stamp_of(int* stamps, long slot) {
  int stamp;
  while (true) {  // expect: divergent-spinlock
    stamp = atomicCAS(stamps + slot, -1, -1);  // allow: divergent-spinlock
    if (stamp != -1) break;
  }
  return stamp;
}
