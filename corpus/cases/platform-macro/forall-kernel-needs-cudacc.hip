// case: platform-macro
// why: The AMD compiler does not define __CUDACC__, so the kernel is left out and its launch does not build.
#include <hip/hip_runtime.h>

#if defined(__CUDACC__) // expect: platform-macro
template <typename F>
__global__ void forall_kernel(int n, F f) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) f(i);
}
#endif

void zero(float *x, int n) {
  forall_kernel<<<(n + 255) / 256, 256>>>(n, [=] __device__(int i) { x[i] = 0.f; });
}
