// case: shuffle-mask-dropped
// why: The maskless arm is for parts older than Volta, which no target is.
#include <cuda_runtime.h>

__device__ inline float partner(float v) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
  return __shfl_xor(v, 1);
#else
  return __shfl_xor_sync(__activemask(), v, 1);
#endif
}

__global__ void swap_pairs(float* x) { x[threadIdx.x] = partner(x[threadIdx.x]); }
