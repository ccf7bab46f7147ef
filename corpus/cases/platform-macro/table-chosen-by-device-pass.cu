// case: platform-macro
// why: The AMD device pass takes the host arm and reads a host array.
#include <cuda_runtime.h>

__constant__ float d_weights[4];
float h_weights[4];

struct Stencil {
  __host__ __device__ float weight(int i) const {
#if !defined(__CUDA_ARCH__) // expect: platform-macro
    return h_weights[i];
#else
    return d_weights[i];
#endif
  }
};

__global__ void apply(Stencil s, float *x) { x[threadIdx.x] *= s.weight(threadIdx.x % 4); }
