// case: amd-arch-assumed -- --target gfx90a,gfx942
// why: The family macro covers gfx90a too, which has no FP8 conversions.
#include <hip/hip_runtime.h>

__global__ void pack(const float2* x, int* out) {
#if defined(__GFX9__)  // allow: amd-arch-assumed
  out[threadIdx.x] = __builtin_amdgcn_cvt_pk_fp8_f32(x[threadIdx.x].x, x[threadIdx.x].y, 0, false);  // expect: amd-arch-assumed
#endif
}
