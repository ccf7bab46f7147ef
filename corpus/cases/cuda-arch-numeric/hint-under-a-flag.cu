// case: cuda-arch-numeric
// why: AMD loses only an optional early start.
#include <cuda_runtime.h>

__global__ void copy(const float* x, float* out, bool overlap) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900  // note: cuda-arch-numeric
  if (overlap) {
    cudaGridDependencySynchronize();
  }
#endif
  out[threadIdx.x] = x[threadIdx.x];
}
