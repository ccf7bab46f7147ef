// case: inline-ptx -- --target gfx942,gfx1100
// why: Only gfx9 gets the AMD arm; gfx1100 falls to the PTX.
#include <hip/hip_runtime.h>

__global__ void rendezvous(int *x) {
  x[threadIdx.x] += 1;
#if defined(__GFX9__) // allow: inline-ptx
  __builtin_amdgcn_s_barrier();
#else
  asm volatile("bar.sync 1, 128;" ::: "memory"); // expect: inline-ptx
#endif
}
