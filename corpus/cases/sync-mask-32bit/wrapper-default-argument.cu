// case: sync-mask-32bit
// why: The wrapper's mask parameter is an unsigned int, whatever its callers pass.
#include <cuda_runtime.h>

template <typename T>
__device__ T shuffle_down(T v, unsigned delta, int width = warpSize, unsigned mask = 0xffffffff) {  // allow: sync-mask-32bit
  return __shfl_down_sync(mask, v, delta, width);  // expect: sync-mask-32bit
}

__global__ void differences(const float* x, float* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = shuffle_down(x[i], 1) - x[i];  // allow: sync-mask-32bit
}
