// case: amd-arch-assumed -- --target gfx942,gfx950
// why: The header counts gfx950 as MI300, but only gfx942 has XF32.
#include <hip/hip_runtime.h>
#include "arch.h"

typedef float f32x2 __attribute__((ext_vector_type(2)));
typedef float f32x4 __attribute__((ext_vector_type(4)));

__global__ void product(const f32x2 *a, const f32x2 *b, f32x4 *c) {
#ifdef ARCH_MI300 // allow: amd-arch-assumed
  c[threadIdx.x] = __builtin_amdgcn_mfma_f32_16x16x8_xf32(a[threadIdx.x], b[threadIdx.x], c[threadIdx.x], 0, 0, 0); // expect: amd-arch-assumed
#endif
}
