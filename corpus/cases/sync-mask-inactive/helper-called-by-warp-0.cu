// case: sync-mask-inactive
// why: The helper is sound for a whole wave, but its second call is made by 32 threads.
#include <cuda_runtime.h>

#ifdef __HIP_PLATFORM_AMD__
constexpr unsigned long long kAll = ~0ull;  // allow: sync-mask-inactive
#else
constexpr unsigned kAll = ~0u;
#endif

__device__ float group_sum(float v) {
  for (int d = 16; d > 0; d /= 2) v += __shfl_xor_sync(kAll, v, d, 32);  // expect: sync-mask-inactive
  return v;
}

__global__ void __launch_bounds__(1024) block_sum(const float* x, float* out) {
  __shared__ float partial[32];
  const int warp = threadIdx.x / 32;  // allow: sync-mask-inactive
  partial[warp] = group_sum(x[blockIdx.x * 1024 + threadIdx.x]);
  __syncthreads();
  if (warp == 0) out[blockIdx.x] = group_sum(partial[threadIdx.x]);  // allow: sync-mask-inactive
}
