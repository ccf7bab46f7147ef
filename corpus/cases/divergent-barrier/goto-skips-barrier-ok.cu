// case: divergent-barrier
// why: The thread's own jump lands before the barrier, and the jump back depends on an argument.
#include <cuda_runtime.h>

__global__ void smooth(float* x, int rounds) {
  __shared__ float stage[256];
  float v = x[threadIdx.x];
again:
  if (v >= 0.0f) goto share;
  v = -v;
share:
  stage[threadIdx.x] = v;
  __syncthreads();
  v += stage[(threadIdx.x + 1) % 256];
  __syncthreads();
  if (--rounds > 0) goto again;
  x[threadIdx.x] = v;
}
