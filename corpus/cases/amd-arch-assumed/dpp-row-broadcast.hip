// case: amd-arch-assumed -- --target gfx942,gfx1100
// why: Every target has the builtin, but only gfx9 has this control.
#include <hip/hip_runtime.h>

constexpr int kRowBroadcast15 = 0x142;  // allow: amd-arch-assumed

__global__ void carry_rows(int* x) {
  const int v = x[threadIdx.x];
  x[threadIdx.x] = v + __builtin_amdgcn_update_dpp(0, v, kRowBroadcast15, 0xf, 0xf, false);  // expect: amd-arch-assumed
}
