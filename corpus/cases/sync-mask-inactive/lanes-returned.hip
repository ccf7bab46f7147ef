// case: sync-mask-inactive
// why: HIP, unlike CUDA, does not let a mask name lanes that have left the kernel.
#include <hip/hip_runtime.h>

__global__ void fold_sixteen(float* x) {
  if (threadIdx.x >= 16) return;  // allow: sync-mask-inactive
  float v = x[threadIdx.x];
  for (int d = 8; d > 0; d /= 2) v += __shfl_xor_sync(~0ull, v, d, 16);  // expect: sync-mask-inactive
  x[threadIdx.x] = v;
}
