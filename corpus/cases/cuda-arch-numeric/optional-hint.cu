// case: cuda-arch-numeric
// why: AMD loses only a prefetch.
#include <cuda_runtime.h>

__global__ void gather(const float* x, const int* index, float* out) {
  const float* source = x + index[threadIdx.x];
#if __CUDA_ARCH__ >= 800  // note: cuda-arch-numeric
  asm volatile("prefetch.global.L2 [%0];" ::"l"(source));
#endif
  out[threadIdx.x] = *source;
}
