// case: platform-macro
// why: Both compilers are named.
#include <hip/hip_runtime.h>

#if defined(__CUDACC__) || defined(__HIPCC__)
#define HOST_DEVICE __host__ __device__
#else
#define HOST_DEVICE
#endif

HOST_DEVICE inline float square(float v) { return v * v; }

__global__ void squares(float* x) { x[threadIdx.x] = square(x[threadIdx.x]); }
