// case: shuffle-mask-dropped
// why: HIP's NVIDIA header gives the shuffle a full mask, and every lane reaches it.
#include <hip/hip_runtime.h>

__global__ void pair_max(float* x) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  x[i] = fmaxf(x[i], __shfl_xor(x[i], 1));  // note: shuffle-mask-dropped
}
