// case: cuda-arch-numeric
// why: 600 <= 0 is false on AMD, so the method adds nothing.
#include <cuda_runtime.h>

struct Accumulator {
  double *total;
  __device__ void add(double v) const {
#if (600 <= __CUDA_ARCH__) // expect: cuda-arch-numeric
    atomicAdd(total, v);
#endif
  }
};

__global__ void sum(Accumulator acc, const double *x) { acc.add(x[threadIdx.x]); }
