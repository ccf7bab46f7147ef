// case: divergent-spinlock
// why: The loop is a lock-free retry that feeds the value it read into the next attempt.
#include <cuda_runtime.h>

template <class Op>
__device__ void atomic_update(unsigned* word, Op op) {
  for (unsigned old = *word;;) {
    const unsigned seen = atomicCAS(word, old, op(old));
    if (seen == old) return;
    old = seen;
  }
}

__global__ void saturating_count(const int* bin, unsigned* counts) {
  atomic_update(&counts[bin[threadIdx.x]], [](unsigned c) { return c < 255u ? c + 1u : c; });
}
