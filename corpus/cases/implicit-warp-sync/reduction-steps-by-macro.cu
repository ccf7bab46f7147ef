// case: implicit-warp-sync
// why: Each step reads what another lane wrote in the step before, with no sync between.
#include <cuda_runtime.h>

#define FOLD(k) s[tid] = fmaxf(s[tid], s[tid + (k)])  // allow: implicit-warp-sync

__global__ void max_of_64(const float* x, float* out) {
  __shared__ volatile float s[64];
  const int tid = threadIdx.x;
  s[tid] = x[tid];
  __syncthreads();
  if (tid < 16) {  // allow: implicit-warp-sync
    FOLD(16);  // allow: implicit-warp-sync
    FOLD(8);  // expect: implicit-warp-sync
    FOLD(4);  // allow: implicit-warp-sync
    FOLD(2);  // allow: implicit-warp-sync
    FOLD(1);  // allow: implicit-warp-sync
  }
  if (tid == 0) *out = s[0];  // allow: implicit-warp-sync
}
