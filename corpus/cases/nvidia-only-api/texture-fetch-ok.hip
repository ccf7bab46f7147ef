// case: nvidia-only-api -- --target gfx90a,gfx1100,nvidia
// why: Every selected target has textures.
#include <hip/hip_runtime.h>

__global__ void gather(hipTextureObject_t table, const int* index, float* out) {
  out[threadIdx.x] = tex1Dfetch<float>(table, index[threadIdx.x]);
}
