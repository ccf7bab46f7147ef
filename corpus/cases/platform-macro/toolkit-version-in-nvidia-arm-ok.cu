// case: platform-macro
// why: No AMD target reaches the version test.
#include <cuda_runtime.h>

#ifndef __HIP_PLATFORM_AMD__
#if CUDART_VERSION < 11000
#error "CUDA 11 or later is required"
#endif
#endif

__global__ void zero(float* x) { x[threadIdx.x] = 0.0f; }
