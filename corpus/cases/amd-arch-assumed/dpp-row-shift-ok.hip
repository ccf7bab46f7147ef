// case: amd-arch-assumed -- --target gfx90a,gfx942,gfx1100,gfx1201
// why: A row shift and these builtins exist on every selected target.
#include <hip/hip_runtime.h>

__global__ void shift_rows(int* x) {
  int v = x[threadIdx.x];
  v += __builtin_amdgcn_update_dpp(0, v, 0x111, 0xf, 0xf, false);
  v += __builtin_amdgcn_ds_bpermute(4 * (threadIdx.x ^ 1), v);
  x[threadIdx.x] = __builtin_amdgcn_readlane(v, 0);
}
