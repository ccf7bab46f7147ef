// case: sync-mask-inactive -- --target gfx1201
// why: The default argument names 64 lanes in __syncwarp on a 32-lane target.
#include <hip/hip_runtime.h>

__device__ void wave_barrier(unsigned long long members = ~0ull) {  // allow: sync-mask-inactive
  __syncwarp(members);  // expect: sync-mask-inactive
}

__global__ void swap_pairs(float* x) {
  __shared__ float s[256];
  s[threadIdx.x] = x[threadIdx.x];
  wave_barrier();  // allow: sync-mask-inactive
  x[threadIdx.x] = s[threadIdx.x ^ 1];
}
