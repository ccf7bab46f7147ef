// case: amd-arch-assumed -- --target gfx942,gfx1100
// why: Control 0x142 is row broadcast 15, which only gfx9 has.
#include <hip/hip_runtime.h>

enum Dpp { kRowShr1 = 0x111, kRowBcast15 = 0x142 }; // allow: amd-arch-assumed

template <int Ctrl>
__device__ int shifted(int v) {
  return __builtin_amdgcn_update_dpp(0, v, Ctrl, 0xf, 0xf, false); // expect: amd-arch-assumed
}

__global__ void scan_step(int *x) {
  x[threadIdx.x] += shifted<kRowBcast15>(x[threadIdx.x]); // allow: amd-arch-assumed
}
