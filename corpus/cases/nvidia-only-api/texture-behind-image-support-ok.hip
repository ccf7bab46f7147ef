// case: nvidia-only-api
// why: Targets without images take the plain load.
#include <hip/hip_runtime.h>

struct Table {
  hipTextureObject_t tex;
  const float *data;
  __device__ float at(int i) const {
#if defined(__HIP_NO_IMAGE_SUPPORT) && __HIP_NO_IMAGE_SUPPORT
    return data[i];
#else
    return tex1Dfetch<float>(tex, i);
#endif
  }
};

__global__ void look_up(Table t, float *out) { out[threadIdx.x] = t.at(threadIdx.x); }
