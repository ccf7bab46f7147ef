// case: cuda-arch-numeric
// why: AMD takes the plain load, which gives the same value.
#include <cuda_runtime.h>

template <typename T>
__device__ T load(const T* p) {
#if __CUDA_ARCH__ >= 350  // note: cuda-arch-numeric
  return __ldg(p);
#else
  return *p;
#endif
}

__global__ void copy(const float* in, float* out) { out[threadIdx.x] = load(in + threadIdx.x); }
