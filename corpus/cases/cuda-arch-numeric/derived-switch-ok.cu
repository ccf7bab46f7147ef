// case: cuda-arch-numeric
// why: A macro derived from the project's switch decides both tests on AMD.
#include <cuda_runtime.h>

#if defined(USE_ROCM)
#define ON_AMD 1
#else
#define ON_AMD 0
#endif

__global__ void scale(float* x, float a) {
#if ON_AMD || __CUDA_ARCH__ >= 700
  x[threadIdx.x] *= a;
#endif
#if !ON_AMD && __CUDA_ARCH__ < 700
  x[threadIdx.x] = x[threadIdx.x] * a;
#endif
}
