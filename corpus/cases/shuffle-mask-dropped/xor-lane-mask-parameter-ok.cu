// case: shuffle-mask-dropped
// why: The parameter called mask is the xor pattern and is passed on; the participation mask is kept on NVIDIA.
#include <cuda_runtime.h>

template <typename T>
__device__ T exchange(T v, int mask) {
#ifdef USE_ROCM
  return __shfl_xor(v, mask);
#else
  return __shfl_xor_sync(0xffffffffu, v, mask);
#endif
}

__global__ void quad_max(float* x) {
  float v = x[threadIdx.x];
  for (int mask = 2; mask > 0; mask /= 2) v = fmaxf(v, exchange(v, mask));
  x[threadIdx.x] = v;
}
