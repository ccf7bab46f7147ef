// case: shuffle-mask-dropped -- --rocm 6.1
// why: Only AMD takes the stand-in, and its callers name the whole warp.
#ifdef USE_ROCM
#include <hip/hip_runtime.h>
template <typename T>
__device__ inline T __shfl_down_sync(unsigned mask, T v, int d) { return __shfl_down(v, d); }  // note: shuffle-mask-dropped
#endif

__global__ void next_value(float* x) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  x[i] = __shfl_down_sync(0xffffffff, x[i], 1);
}
