// case: sync-mask-inactive
// why: Threads leave in multiples of 64, so each wave is either whole or gone.
#include <hip/hip_runtime.h>

__global__ void first_half(float* x, int rows) {
  if (blockIdx.x >= rows) return;
  if (threadIdx.x >= 128) return;
  float& v = x[blockIdx.x * 128 + threadIdx.x];
  v += __shfl_xor_sync(~0ull, v, 1);
}

void run(float* x, int rows) { first_half<<<rows, 256>>>(x, rows); }
