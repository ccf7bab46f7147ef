// case: sync-mask-32bit -- --target sm_80,sm_90
// why: No AMD target is selected.
#include <cuda_runtime.h>

__global__ void all_finite(const float* x, int* ok) {
  ok[blockIdx.x] = __all_sync(0xffffffff, isfinite(x[blockIdx.x * blockDim.x + threadIdx.x]));
  __syncwarp(0xffffffff);
}
