// case: shuffle-mask-dropped
// why: The project's own function of the maskless name calls the masked one, and every lane reaches it.
#include <cuda_runtime.h>

namespace compat {
template <typename T>
__device__ T __shfl_xor(T v, int m) {
  return __shfl_xor_sync(0xffffffffu, v, m);
}
}

__global__ void pair_sums(float* x) {
  const float v = x[threadIdx.x];
  x[threadIdx.x] = v + compat::__shfl_xor(v, 1);
}
