// case: sync-mask-32bit
// why: A mask for a few lanes is a 32-bit int too.
#include <cuda_runtime.h>

__global__ void first_four(const int* x, int* out) {
  if (threadIdx.x < 4) {
    int v = x[threadIdx.x];
    v += __shfl_xor_sync(0xf, v, 1, 4);  // expect: sync-mask-32bit
    out[threadIdx.x] = v;
  }
}
