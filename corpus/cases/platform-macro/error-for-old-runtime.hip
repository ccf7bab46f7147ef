// case: platform-macro
// why: The runtime version reads 0 on AMD, so the build stops.
#include <hip/hip_runtime.h>

#if CUDART_VERSION < 11000 // expect: platform-macro
#error "This library needs CUDA 11 or later" // allow: platform-macro
#endif

__global__ void clear(float *x) { x[threadIdx.x] = 0.f; }
