// case: warp-size-hardcoded
// why: The build supplies the AMD width, so it is unknown and not wrong.
#include <cuda_runtime.h>

#ifdef __HIP_PLATFORM_AMD__
constexpr int hw_warp_size = ROCM_WAVEFRONT_SIZE;
#define SHFL_DOWN(v, d) __shfl_down(v, d)
#else
constexpr int hw_warp_size = 32;
#define SHFL_DOWN(v, d) __shfl_down_sync(0xffffffff, v, d)
#endif

__global__ void total(const float* x, float* out) {
  float v = x[blockIdx.x * blockDim.x + threadIdx.x];
  for (int d = hw_warp_size / 2; d > 0; d /= 2) v += SHFL_DOWN(v, d);
  if (threadIdx.x % warpSize == 0) atomicAdd(out, v);
}
