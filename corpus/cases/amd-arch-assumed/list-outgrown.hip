// case: amd-arch-assumed -- --target gfx942,gfx950
// why: The list of parts was written before gfx950, whose arm only traps.
#include <hip/hip_runtime.h>

__global__ void scale(float* x, float a) {
#if defined(__gfx90a__) || defined(__gfx942__)  // expect: amd-arch-assumed
  x[threadIdx.x] *= a;
#else
  __builtin_trap();  // allow: amd-arch-assumed
#endif
}
