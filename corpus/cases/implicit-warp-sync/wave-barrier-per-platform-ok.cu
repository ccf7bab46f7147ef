// case: implicit-warp-sync
// why: Each platform has its own wave sync between the write and the read.
#include <cuda_runtime.h>

#ifdef USE_ROCM
#define WAVE_SYNC()                                        \
  do {                                                     \
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront"); \
    __builtin_amdgcn_wave_barrier();                       \
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront"); \
  } while (0)
#else
#define WAVE_SYNC() __syncwarp()
#endif

__global__ void swap_pairs(float* x) {
  __shared__ float s[256];
  s[threadIdx.x] = x[threadIdx.x];
  WAVE_SYNC();
  x[threadIdx.x] = s[threadIdx.x ^ 1];
}
