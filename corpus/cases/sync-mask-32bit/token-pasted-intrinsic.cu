// case: sync-mask-32bit
// why: The pasted name is a _sync shuffle, and its mask has 32 bits.
#include <cuda_runtime.h>

#define SHUFFLE(kind, v, x) __shfl_##kind##_sync(0xffffffffu, v, x)  // allow: sync-mask-32bit

__global__ void pair_sums(float* x) {
  const float v = x[threadIdx.x];
  x[threadIdx.x] = v + SHUFFLE(xor, v, 1);  // expect: sync-mask-32bit
}
