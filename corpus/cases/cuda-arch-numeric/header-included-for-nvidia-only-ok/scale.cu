// case: cuda-arch-numeric
// why: The header with the numeric test is included from the NVIDIA arm alone.
#include <cuda_runtime.h>
#ifdef USE_ROCM
__device__ inline void add_to(double *p, double v) { atomicAdd(p, v); }
#else
#include "nv/atomics.cuh"
#endif

__global__ void total(double *sum, const double *x) { add_to(sum, x[threadIdx.x]); }
