// case: platform-macro -- --rocm 6.2
// why: ROCm 6 dropped this macro, so AMD takes the arm with PTX.
#include <hip/hip_runtime.h>

__device__ inline unsigned lane() {
#ifndef __HIP_PLATFORM_HCC__ // expect: platform-macro
  unsigned id;
  asm("mov.u32 %0, %%laneid;" : "=r"(id));
  return id;
#else
  return __lane_id();
#endif
}

__global__ void lanes(unsigned *out) { out[threadIdx.x] = lane(); }
