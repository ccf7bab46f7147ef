// case: shuffle-mask-dropped
// why: HIP's NVIDIA header names all 32 lanes, but only half of them reach the shuffle.
#include <hip/hip_runtime.h>

__global__ void fold_lower_half(float* x, int* done) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x % 32 < 16) {
    x[i] += __shfl_xor(x[i], 8, 16);  // expect: shuffle-mask-dropped
  }
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(done, 1);
}
