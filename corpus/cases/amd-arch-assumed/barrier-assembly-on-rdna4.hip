// case: amd-arch-assumed -- --target gfx942,gfx1201
// why: gfx1201 has no s_barrier instruction.
#include <hip/hip_runtime.h>

__device__ inline void block_sync_lds() {
  asm volatile("s_waitcnt lgkmcnt(0) \n s_barrier" ::: "memory"); // expect: amd-arch-assumed
}

__global__ void mirror(float *x) {
  __shared__ float s[256];
  s[threadIdx.x] = x[threadIdx.x];
  block_sync_lds(); // allow: amd-arch-assumed
  x[threadIdx.x] = s[255 - threadIdx.x];
}
