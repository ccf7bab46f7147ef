// case: nvidia-only-api
// why: gfx942 and gfx950 have no texture instructions.
#include <hip/hip_runtime.h>

__global__ void gather(hipTextureObject_t table, const int* index, float* out) {  // allow: nvidia-only-api
  out[threadIdx.x] = tex1Dfetch<float>(table, index[threadIdx.x]);  // expect: nvidia-only-api
}
