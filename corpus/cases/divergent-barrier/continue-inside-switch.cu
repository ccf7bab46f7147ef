// case: divergent-barrier
// why: The continue in the switch belongs to the loop, so threads with an empty cell skip the barrier.
#include <cuda_runtime.h>

__global__ void sweep(const int* kind, float* u, int steps) {
  __shared__ float s[256];
  for (int t = 0; t < steps; ++t) {
    switch (kind[t * 256 + threadIdx.x]) {  // allow: divergent-barrier
      case 0: continue;  // allow: divergent-barrier
      case 1: s[threadIdx.x] = 0.0f; break;
      default: s[threadIdx.x] = u[threadIdx.x];
    }
    __syncthreads();  // expect: divergent-barrier
    u[threadIdx.x] += s[255 - threadIdx.x];
  }
}
