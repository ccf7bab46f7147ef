// case: sync-mask-32bit
// why: The template parameter is an unsigned int, which HIP rejects as a mask.
#include <cuda_runtime.h>

template <typename T, unsigned Members = ~0u>  // allow: sync-mask-32bit
__device__ T from_first(T v) {
  return __shfl_sync(Members, v, 0);  // expect: sync-mask-32bit
}

__global__ void rebase(int* offsets) {
  offsets[threadIdx.x] -= from_first(offsets[threadIdx.x]);  // allow: sync-mask-32bit
}
