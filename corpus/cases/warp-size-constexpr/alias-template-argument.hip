// case: warp-size-constexpr
// why: warpSize cannot be a template argument, in an alias as anywhere else.
#include <hip/hip_runtime.h>

template <typename T, int N>
struct Fragment {
  T item[N];
};

template <typename T>
using RowFragment = Fragment<T, 512 / warpSize>;  // expect: warp-size-constexpr

__global__ void first_items(const float* x, float* y) {
  RowFragment<float> f;  // allow: warp-size-constexpr
  f.item[0] = x[threadIdx.x];
  y[threadIdx.x] = f.item[0];
}
