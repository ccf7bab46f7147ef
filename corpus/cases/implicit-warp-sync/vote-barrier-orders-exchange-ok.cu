// case: implicit-warp-sync
// why: __syncthreads_or in the condition is a barrier between the write and the read.
#include <cuda_runtime.h>

__global__ void fill_gaps(float* x) {
  __shared__ float s[128];
  const float v = x[threadIdx.x];
  s[threadIdx.x] = v;
  if (__syncthreads_or(isnan(v))) {
    x[threadIdx.x] = fmaxf(v, s[threadIdx.x ^ 1]);
  }
}
