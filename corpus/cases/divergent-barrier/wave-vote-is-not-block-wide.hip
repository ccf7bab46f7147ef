// case: divergent-barrier
// why: The vote is the same within a wave, but differs between the waves of the block.
#include <hip/hip_runtime.h>

__global__ void relax(float* x) {
  float v = x[threadIdx.x];
  while (__any(v > 1.0f)) {  // allow: divergent-barrier
    v *= 0.5f;
    __syncthreads();  // expect: divergent-barrier
  }
  __syncthreads();
  x[threadIdx.x] = v;
}

void launch(float* x) { relax<<<1, 256>>>(x); }
