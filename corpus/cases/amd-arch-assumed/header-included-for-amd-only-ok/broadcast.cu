// case: amd-arch-assumed
// why: NVIDIA never includes the header, and every AMD target has its builtin.
#include <cuda_runtime.h>
#if defined(USE_ROCM)
#include "rocm/lanes.h"
#else
__device__ inline int first_lane(int v) { return __shfl_sync(0xffffffffu, v, 0); }
#endif

__global__ void spread(int *x) { x[threadIdx.x] = first_lane(x[threadIdx.x]); }
