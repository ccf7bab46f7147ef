// case: platform-macro
// why: The chain has an arm for the HIP compiler.
#include <hip/hip_runtime.h>

#if defined(__CUDACC__)
#define GPU_FN __host__ __device__ __forceinline__
#elif defined(__HIP__)
#define GPU_FN __host__ __device__ inline
#else
#define GPU_FN inline
#endif

GPU_FN float square(float x) { return x * x; }

__global__ void squares(float *x) { x[threadIdx.x] = square(x[threadIdx.x]); }
