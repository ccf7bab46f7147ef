// case: sync-mask-inactive -- --target gfx942
// why: The mask names exactly the sixteen lanes that pass the guard.
#include <hip/hip_runtime.h>

__global__ void fold_sixteen(float* x) {
  if (threadIdx.x < 16) {
    float v = x[threadIdx.x];
    for (int d = 8; d > 0; d /= 2) v += __shfl_xor_sync(0xffffull, v, d, 16);
    x[threadIdx.x] = v;
  }
}

void run(float* x) { fold_sixteen<<<1, 64>>>(x); }
