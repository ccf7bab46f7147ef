// case: warp-size-hardcoded
// why: The hipCUB scan spans the hardware wave, but its rows and storage are counted in 32s.
#include <hip/hip_runtime.h>
#include <hipcub/hipcub.hpp>

__global__ void row_offsets(int* counts) {
  using Scan = hipcub::WarpScan<int>;  // expect: warp-size-hardcoded
  __shared__ typename Scan::TempStorage storage[4];  // allow: warp-size-hardcoded
  const int row = threadIdx.x / 32;  // allow: warp-size-hardcoded
  int& cell = counts[row * 32 + threadIdx.x % 32];  // allow: warp-size-hardcoded
  Scan(storage[row]).ExclusiveSum(cell, cell);  // allow: warp-size-hardcoded
}
