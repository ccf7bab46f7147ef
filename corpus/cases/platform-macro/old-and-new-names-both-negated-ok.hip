// case: platform-macro
// why: The retired name stands beside the current one.
#include <hip/hip_runtime.h>

__device__ inline void pause() {
#if !defined(__HIP_PLATFORM_HCC__) && !defined(__HIP_PLATFORM_AMD__)
  __nanosleep(64);
#else
  __builtin_amdgcn_s_sleep(1);
#endif
}

__global__ void wait_for(volatile int *flag) { while (!*flag) pause(); }
