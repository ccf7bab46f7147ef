// case: warp-size-hardcoded -- --target gfx942,gfx1100
// why: A logical warp of 64 does not fit gfx1100's wave.
#include <hip/hip_runtime.h>
#include <rocprim/rocprim.hpp>

__global__ void __launch_bounds__(256) prefix(int* x) {
  using Scan = rocprim::warp_scan<int, 64>;  // expect: warp-size-hardcoded
  __shared__ Scan::storage_type storage[4];
  int v = x[threadIdx.x];
  Scan().inclusive_scan(v, v, storage[threadIdx.x / 64]);  // allow: warp-size-hardcoded
  x[threadIdx.x] = v;
}
