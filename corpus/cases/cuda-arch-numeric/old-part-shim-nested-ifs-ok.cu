// case: cuda-arch-numeric
// why: The shim for old parts sits under a test that the macro is defined, which AMD fails.
#include <cuda_runtime.h>

#ifdef __CUDA_ARCH__
#if __CUDA_ARCH__ < 350
template <typename T>
__device__ inline T __ldg(const T *p) { return *p; }
#endif
#endif

__global__ void gather(float *out, const float *in, const int *at) { out[threadIdx.x] = __ldg(in + at[threadIdx.x]); }
