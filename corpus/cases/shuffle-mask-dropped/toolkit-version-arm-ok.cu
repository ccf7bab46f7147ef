// case: shuffle-mask-dropped
// why: CUDA_VERSION is 0 on AMD and current on NVIDIA, so only AMD takes the maskless arm.
#ifdef USE_ROCM
#include <hip/hip_runtime.h>
#else
#include <cuda.h>
#endif

__device__ inline bool everyone(bool pred) {
#if CUDA_VERSION < 9000
  return __all(pred);
#else
  return __all_sync(0xffffffffu, pred);
#endif
}

__global__ void converged(const float* r, int* out) { out[blockIdx.x] = everyone(r[threadIdx.x] < 1e-6f); }
