// case: nvidia-only-api
// why: HIP does not know the annotation.
#include <cuda_runtime.h>

struct Params {
  float scale[16];
};

__global__ void apply(const __grid_constant__ Params params, float* x) {  // expect: nvidia-only-api
  x[threadIdx.x] *= params.scale[threadIdx.x % 16];
}
