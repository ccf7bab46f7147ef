// case: warp-size-hardcoded -- --target gfx942,gfx1201
// why: A wave of 32 has no lane at distance 32.
#include <hip/hip_runtime.h>

__global__ void fold_rows(int* x) {
  int v = x[threadIdx.x];
  v += __builtin_amdgcn_ds_bpermute((__lane_id() ^ 32) * 4, v);  // expect: warp-size-hardcoded
  x[threadIdx.x] = v;
}
