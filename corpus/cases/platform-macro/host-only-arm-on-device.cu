// case: platform-macro
// why: The AMD device pass has no __CUDA_ARCH__, so it compiles the throw.
#include <cuda_runtime.h>
#include <stdexcept>

__host__ __device__ inline int checked(int index, int size) {
#if !defined(__CUDA_ARCH__)  // expect: platform-macro
  if (index >= size) throw std::out_of_range("index");
#endif
  return index;
}

__global__ void pick(const float* x, float* out, int n) { *out = x[checked(threadIdx.x, n)]; }
