// case: amd-arch-assumed -- --target gfx942,gfx1100
// why: gfx1100 has sudot4 but not sdot4.
#include <hip/hip_runtime.h>

#define DOT4(a, b, c) __builtin_amdgcn_sdot4(a, b, c, false) // allow: amd-arch-assumed

__global__ void dot(const int *a, const int *b, int *c) {
  c[threadIdx.x] = DOT4(a[threadIdx.x], b[threadIdx.x], 0); // expect: amd-arch-assumed
}
