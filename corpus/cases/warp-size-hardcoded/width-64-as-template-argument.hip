// case: warp-size-hardcoded
// why: A width of 64 is beyond the wave on RDNA and NVIDIA.
#include <hip/hip_runtime.h>

template <int Width>
__device__ float group_first(float v) {
  return __shfl(v, 0, Width);  // expect: warp-size-hardcoded
}

__global__ void subtract_first(float* x) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  x[i] -= group_first<64>(x[i]);  // allow: warp-size-hardcoded
}
