// case: divergent-spinlock
// why: Every thread of the kernel takes the header's lock.
#include "lock.h"

__global__ void merge(const float* x, unsigned* word, float* best) {
  take(word);  // allow: divergent-spinlock
  *best = fmaxf(*best, x[threadIdx.x]);
  __threadfence();
  give(word);
}
