// case: divergent-barrier
// why: Threads with a negative value jump over the first barrier and wait at the second.
#include <cuda_runtime.h>

__global__ void smooth(float* x) {
  __shared__ float stage[256];
  float v = x[threadIdx.x];
  stage[threadIdx.x] = v;
  if (v < 0.0f) goto store;  // allow: divergent-barrier
  __syncthreads();  // expect: divergent-barrier
  v += stage[(threadIdx.x + 1) % 256];
store:
  __syncthreads();
  x[threadIdx.x] = v;
}
