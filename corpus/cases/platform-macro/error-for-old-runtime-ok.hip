// case: platform-macro
// why: Each platform is held to its own version.
#include <hip/hip_runtime.h>

#if defined(__HIP_PLATFORM_AMD__)
#if HIP_VERSION < 60000000
#error "This library needs ROCm 6 or later"
#endif
#elif CUDART_VERSION < 11000
#error "This library needs CUDA 11 or later"
#endif

__global__ void clear(float *x) { x[threadIdx.x] = 0.f; }
