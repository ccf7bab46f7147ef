// case: amd-arch-assumed -- --target gfx942,gfx1100,gfx1201
// why: RDNA 4 gets its split barrier, and the others s_barrier.
#include <hip/hip_runtime.h>

__device__ inline void block_sync_lds() {
#ifdef __GFX12__
  asm volatile("s_wait_dscnt 0x0 \n s_barrier_signal -1 \n s_barrier_wait -1" ::: "memory");
#else
  asm volatile("s_waitcnt lgkmcnt(0) \n s_barrier" ::: "memory");
#endif
}

__global__ void mirror(float *x) {
  __shared__ float s[256];
  s[threadIdx.x] = x[threadIdx.x];
  block_sync_lds();
  x[threadIdx.x] = s[255 - threadIdx.x];
}
