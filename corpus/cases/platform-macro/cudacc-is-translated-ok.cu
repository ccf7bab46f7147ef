// case: platform-macro
// why: This is CUDA source, and HIPIFY turns __CUDACC__ into __HIPCC__.
#include <cuda_runtime.h>

#ifdef __CUDACC__
#define HOST_DEVICE __host__ __device__
#else
#define HOST_DEVICE
#endif

HOST_DEVICE inline float square(float v) { return v * v; }

__global__ void squares(float* x) { x[threadIdx.x] = square(x[threadIdx.x]); }
