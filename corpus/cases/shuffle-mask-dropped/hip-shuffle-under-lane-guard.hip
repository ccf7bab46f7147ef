// case: shuffle-mask-dropped
// why: HIP's NVIDIA header supplies a full mask, but only half of the lanes reach the shuffle.
#include <hip/hip_runtime.h>

__global__ void fold_lower_half(float* x) {
  const int lane = threadIdx.x % warpSize;  // allow: shuffle-mask-dropped
  float v = x[threadIdx.x];
  if (lane < 16) {  // allow: shuffle-mask-dropped
    v += __shfl_xor(v, 8);  // expect: shuffle-mask-dropped
  }
  __syncthreads();
  x[threadIdx.x] = v;
}
