// case: nvidia-only-api
// why: An editor has split the brackets; nvcc accepts that and clang does not.
#include <cuda_runtime.h>

__global__ void zero(float* x) { x[threadIdx.x] = 0.0f; }

void launch(float* x) {
  zero << <1, 256 >> > (x);  // expect: nvidia-only-api
}
