// case: warp-size-hardcoded -- --target gfx942,gfx1100
// why: Only gfx942 calls the helper.
#include <hip/hip_runtime.h>

#if defined(__HIP_DEVICE_COMPILE__) && !defined(__gfx942__)
#define STUB
#endif

__device__ inline float other_half(float v) { return __shfl_xor(v, 32); }

__global__ void fold(float* x) {
#ifndef STUB
  x[threadIdx.x] += other_half(x[threadIdx.x]);
#else
  x[threadIdx.x] += x[threadIdx.x ^ 32];
#endif
}
