// case: platform-macro -- --target sm_80,sm_90
// why: No AMD target is selected, and the test is right on NVIDIA.
#include <cuda_runtime.h>

__host__ __device__ inline void bump(int *n) {
#ifdef __CUDA_ARCH__
  atomicAdd(n, 1);
#else
  ++*n;
#endif
}

__global__ void count(int *n) { bump(n); }
