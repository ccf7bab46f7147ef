// case: amd-arch-assumed -- --target gfx1100,gfx1201
// why: Each family has its own form.
#include <hip/hip_runtime.h>

typedef _Float16 half8 __attribute__((ext_vector_type(8)));
typedef _Float16 half16 __attribute__((ext_vector_type(16)));
typedef float float8 __attribute__((ext_vector_type(8)));

__global__ void multiply(const void* a, const void* b, float8* c) {
  const int t = threadIdx.x;
#if defined(__GFX12__)
  c[t] = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(((const half8*)a)[t], ((const half8*)b)[t], c[t]);
#elif defined(__GFX11__)
  c[t] = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(((const half16*)a)[t], ((const half16*)b)[t], c[t]);
#endif
}
