// case: platform-macro
// why: The macro lacks its last underscores, so AMD gets the NVIDIA width.
#include <hip/hip_runtime.h>

#if defined(__HIP_PLATFORM_AMD)  // expect: platform-macro
constexpr int kMaxWave = 64;
#else
constexpr int kMaxWave = 32;
#endif

__global__ void lanes(int* out) { out[threadIdx.x] = threadIdx.x % kMaxWave; }
