#pragma once
#include <cuda_runtime.h>

__device__ inline void take(unsigned* word) {
  while (atomicOr(word, 1u) & 1u) {}  // expect: divergent-spinlock
}

__device__ inline void give(unsigned* word) { atomicAnd(word, ~1u); }
