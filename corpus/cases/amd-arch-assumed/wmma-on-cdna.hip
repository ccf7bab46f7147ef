// case: amd-arch-assumed -- --target gfx942,gfx1100
// why: CDNA has no WMMA.
#include <hip/hip_runtime.h>

typedef _Float16 half16 __attribute__((ext_vector_type(16)));
typedef float float8 __attribute__((ext_vector_type(8)));

__global__ void multiply(const half16* a, const half16* b, float8* c) {
  const int t = threadIdx.x;
  c[t] = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a[t], b[t], c[t]);  // expect: amd-arch-assumed
}
