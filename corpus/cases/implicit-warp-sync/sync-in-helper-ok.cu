// case: implicit-warp-sync
// why: The project's helper holds each platform's wave barrier.
#include <cuda_runtime.h>

__device__ inline void wave_sync() {
#ifdef __HIP_PLATFORM_AMD__
  __builtin_amdgcn_wave_barrier();
#else
  __syncwarp();
#endif
}

__global__ void shift_left(float* x) {
  __shared__ float stage[33];
  const int lane = threadIdx.x;
  stage[lane] = x[lane];
  wave_sync();
  if (lane < 31) x[lane] = stage[lane + 1];
}

void launch(float* x) { shift_left<<<1, 32>>>(x); }
