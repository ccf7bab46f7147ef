// case: sync-mask-inactive
// why: The block is 32 wide but has 128 threads, so every wave is full.
#include <hip/hip_runtime.h>

__global__ void pair_max(float* image) {
  float& v = image[blockIdx.x * 128 + threadIdx.y * 32 + threadIdx.x];
  v = fmaxf(v, __shfl_xor_sync(~0ull, v, 1, 32));
}

void run(float* image, int patches) {
  const dim3 block(32, 4);
  pair_max<<<patches, block>>>(image);
}
