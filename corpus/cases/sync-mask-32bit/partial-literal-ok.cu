// case: sync-mask-32bit
// why: The mask has 64 bits and names exactly the lanes at the call.
#include <cuda_runtime.h>

__global__ void first_four(const int* x, int* out) {
  if (threadIdx.x < 4) {
    int v = x[threadIdx.x];
    v += __shfl_xor_sync(0xfull, v, 1, 4);
    out[threadIdx.x] = v;
  }
}
