// case: divergent-barrier
// why: The instance called under the thread guard has no barrier.
#include <cuda_runtime.h>

template <bool Sync = true>
__device__ void store(float* s, float v) {
  s[threadIdx.x] = v;
  if (Sync) __syncthreads();
}

__global__ void two_tables(const float* a, const float* b, float* out) {
  __shared__ float head[16], body[256];
  if (threadIdx.x < 16) store<false>(head, a[threadIdx.x]);
  store(body, b[threadIdx.x]);
  out[threadIdx.x] = head[threadIdx.x % 16] * body[255 - threadIdx.x];
}
