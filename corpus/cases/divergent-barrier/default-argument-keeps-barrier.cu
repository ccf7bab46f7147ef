// case: divergent-barrier
// why: The default argument leaves the barrier on, and only 16 threads make the call.
#include <cuda_runtime.h>

__device__ void store(float* s, float v, bool wait = true) {  // allow: divergent-barrier
  s[threadIdx.x] = v;
  if (wait) __syncthreads();  // allow: divergent-barrier
}

__global__ void apply_table(const float* a, float* out) {
  __shared__ float head[16];
  if (threadIdx.x < 16) store(head, a[threadIdx.x]);  // expect: divergent-barrier
  out[threadIdx.x] *= head[threadIdx.x % 16];
}
