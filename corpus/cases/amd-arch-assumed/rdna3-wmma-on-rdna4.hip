// case: amd-arch-assumed -- --target gfx1100,gfx1201
// why: The guard lets RDNA 4 in, whose WMMA has another form.
#include <hip/hip_runtime.h>

#if defined(__GFX11__) || defined(__GFX12__)  // allow: amd-arch-assumed
#define WMMA_AVAILABLE  // allow: amd-arch-assumed
#endif

typedef _Float16 half16 __attribute__((ext_vector_type(16)));
typedef float float8 __attribute__((ext_vector_type(8)));

__global__ void multiply(const half16* a, const half16* b, float8* c) {
#ifdef WMMA_AVAILABLE  // allow: amd-arch-assumed
  const int t = threadIdx.x;
  c[t] = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a[t], b[t], c[t]);  // expect: amd-arch-assumed
#endif
}
