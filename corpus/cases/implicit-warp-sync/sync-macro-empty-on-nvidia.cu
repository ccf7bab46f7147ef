// case: implicit-warp-sync
// why: The macro is a barrier on AMD only, so NVIDIA exchanges the values with no sync.
#include <cuda_runtime.h>

#ifdef USE_ROCM
#define WAVE_SYNC() __syncthreads()
#else
#define WAVE_SYNC()  // allow: implicit-warp-sync
#endif

__global__ void swap_pairs(float* x) {
  __shared__ float s[256];
  s[threadIdx.x] = x[threadIdx.x];  // allow: implicit-warp-sync
  WAVE_SYNC();  // allow: implicit-warp-sync
  x[threadIdx.x] = s[threadIdx.x ^ 1];  // expect: implicit-warp-sync
}
