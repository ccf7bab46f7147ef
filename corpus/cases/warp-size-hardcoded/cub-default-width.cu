// case: warp-size-hardcoded
// why: hipCUB's warp reduction spans the hardware wave, so on 64 lanes two rows are summed as one.
#include <cub/cub.cuh>

__global__ void __launch_bounds__(128) row_sums(const float* x, float* sums) {
  using Reduce = cub::WarpReduce<float>;  // allow: warp-size-hardcoded
  __shared__ typename Reduce::TempStorage storage[128 / 32];  // allow: warp-size-hardcoded
  const int row = threadIdx.x / 32;  // allow: warp-size-hardcoded
  const float s = Reduce(storage[row]).Sum(x[blockIdx.x * 128 + threadIdx.x]);  // expect: warp-size-hardcoded
  if (threadIdx.x % 32 == 0) sums[blockIdx.x * 4 + row] = s;  // allow: warp-size-hardcoded
}
