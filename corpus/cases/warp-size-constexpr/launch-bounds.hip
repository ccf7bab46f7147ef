// case: warp-size-constexpr
// why: The attribute needs a constant.
#include <hip/hip_runtime.h>

__global__ void __launch_bounds__(4 * warpSize) scale(float* x, float a) {  // expect: warp-size-constexpr
  x[blockIdx.x * blockDim.x + threadIdx.x] *= a;
}
