// case: warp-size-constexpr
// why: Each of these places needs a constant expression.
#include <hip/hip_runtime.h>

enum { kLanes = warpSize };  // expect: warp-size-constexpr

__global__ void classify(const int* length, int* kind) {
  static_assert(256 % warpSize == 0, "whole waves only");  // expect: warp-size-constexpr
  switch (length[threadIdx.x]) {
    case warpSize: kind[threadIdx.x] = 1; break;  // expect: warp-size-constexpr
    default: kind[threadIdx.x] = 0;
  }
}
