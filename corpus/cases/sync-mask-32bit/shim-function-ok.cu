// case: sync-mask-32bit -- --rocm 6.1
// why: The project supplies a function of the intrinsic's name that takes 32 bits.
#if defined(HYPRE_USING_HIP)
#include <hip/hip_runtime.h>
template <typename T>
static __device__ inline T __shfl_up_sync(unsigned mask, T v, unsigned delta, int width = warpSize) {
  return __shfl_up(v, delta, width);
}
#endif

__global__ void previous(const int* x, int* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = __shfl_up_sync(0xFFFFFFFF, x[i], 1);
}
