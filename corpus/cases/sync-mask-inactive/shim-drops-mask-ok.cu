// case: sync-mask-inactive
// why: The project's macro discards the mask before HIP can check it.
#ifdef USE_ROCM
#include <hip/hip_runtime.h>
#define __shfl_down_sync(mask, v, d, width) __shfl_down(v, d, width)
#endif

__global__ void fold_partials(float* x) {
  if (threadIdx.x < 32) x[threadIdx.x] += __shfl_down_sync(~0ull, x[threadIdx.x], 16, 32);
}
