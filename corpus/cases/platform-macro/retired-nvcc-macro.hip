// case: platform-macro
// why: HIP no longer defines this name, so NVIDIA takes the AMD arm.
#include <hip/hip_runtime.h>

#ifdef __HIP_PLATFORM_NVCC__  // expect: platform-macro
__device__ inline void pause() { __nanosleep(100); }
#else
__device__ inline void pause() { __builtin_amdgcn_s_sleep(1); }
#endif

__global__ void wait_a_little() { pause(); }
