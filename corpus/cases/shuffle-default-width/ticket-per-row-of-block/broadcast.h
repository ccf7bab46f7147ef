#pragma once

namespace util {
template <typename T>
__device__ T from_leader(T v) {
  return __shfl(v, 0);  // expect: shuffle-default-width
}
}
