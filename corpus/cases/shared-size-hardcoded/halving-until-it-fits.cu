// case: shared-size-hardcoded
// why: The loop shrinks the block until its rows fit one GPU, whose limit is written in.
#include <cuda_runtime.h>

__global__ void mix(float* x) {
  extern __shared__ float rows[];
  rows[threadIdx.x] = x[threadIdx.x];
}

void launch(float* x, int width) {
  int height = 32;
  while (height * width * sizeof(float) >= 96 * 1024) height /= 2;  // expect: shared-size-hardcoded
  mix<<<1, dim3(32, height), height * width * sizeof(float)>>>(x);  // allow: shared-size-hardcoded
}
