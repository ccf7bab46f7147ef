// case: amd-arch-assumed -- --target gfx942,gfx1100
// why: warpSize is no constant, so gfx942 must compile the call too.
#include <hip/hip_runtime.h>

__global__ void swap_rows(unsigned* x) {
  const unsigned v = x[threadIdx.x];
  if (warpSize == 32) {
    x[threadIdx.x] = __builtin_amdgcn_permlanex16(v, v, 0x76543210, 0xfedcba98, false, false);  // expect: amd-arch-assumed
  } else {
    x[threadIdx.x] = __shfl_xor(v, 16);
  }
}
