// case: sync-mask-32bit
// why: The wrapper's mask type and its default follow the platform.
#include <cuda_runtime.h>

#ifdef USE_ROCM
using lane_mask_t = unsigned long long;
#else
using lane_mask_t = unsigned;
#endif

template <typename T>
__device__ T shuffle_down(T v, unsigned delta, int width = warpSize, lane_mask_t mask = ~lane_mask_t{0}) {
  return __shfl_down_sync(mask, v, delta, width);
}

__global__ void differences(const float* x, float* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = shuffle_down(x[i], 1) - x[i];
}
