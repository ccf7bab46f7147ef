// case: cuda-arch-numeric
// why: A HIP macro decides the outcome on AMD, whatever the number reads.
#include <cuda_runtime.h>
#include <cassert>

__global__ void accumulate(double *total, const double *x) {
#if !defined(__HIP_PLATFORM_AMD__) && \
    (__CUDA_ARCH__ < 600)
  assert(false);
#else
  atomicAdd(total, x[threadIdx.x]);
#endif
}
