// case: amd-arch-assumed -- --target gfx942,gfx1100
// why: A constant if keeps the call from gfx942.
#include <hip/hip_runtime.h>

#if defined(__GFX9__)
constexpr bool kRdna = false;
#else
constexpr bool kRdna = true;
#endif

__global__ void swap_rows(unsigned* x) {
  const unsigned v = x[threadIdx.x];
  if (kRdna) {
    x[threadIdx.x] = __builtin_amdgcn_permlanex16(v, v, 0x76543210, 0xfedcba98, false, false);
  } else {
    x[threadIdx.x] = __shfl_xor(v, 16);
  }
}
