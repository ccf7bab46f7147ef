// case: divergent-spinlock
// why: Lanes of one wave spin on the same lock bit.
#include <cuda_runtime.h>

#define LOCK(p) while (atomicOr((p), 1u) & 1u) {}  // allow: divergent-spinlock
#define UNLOCK(p) atomicAnd((p), ~1u)

__global__ void nearest(const float* depth, unsigned* state, volatile float* best) {
  const float d = depth[threadIdx.x];
  LOCK(state);  // expect: divergent-spinlock
  if (d < *best) *best = d;
  __threadfence();
  UNLOCK(state);
}
