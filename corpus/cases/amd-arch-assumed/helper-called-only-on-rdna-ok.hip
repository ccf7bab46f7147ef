// case: amd-arch-assumed -- --target gfx942,gfx1100
// why: Only gfx1100 calls the inline helper, so gfx942 never emits it.
#include <hip/hip_runtime.h>

#if defined(__HIP_DEVICE_COMPILE__) && !defined(__gfx1100__)
#define STUB
#endif

__device__ inline int other_half(int v) { return __builtin_amdgcn_permlanex16(v, v, 0, 0, false, false); }

__global__ void fold(int* x) {
#ifndef STUB
  x[threadIdx.x] += other_half(x[threadIdx.x]);
#else
  x[threadIdx.x] += x[threadIdx.x ^ 16];
#endif
}
