// case: warp-size-hardcoded
// why: The warp class is given the logical width that the indices use.
#include <cub/cub.cuh>

constexpr int kGroup = 32;

__global__ void __launch_bounds__(128) row_sums(const float* x, float* sums) {
  using Reduce = cub::WarpReduce<float, kGroup>;
  __shared__ typename Reduce::TempStorage storage[128 / kGroup];
  const int row = threadIdx.x / kGroup;
  const float s = Reduce(storage[row]).Sum(x[blockIdx.x * 128 + threadIdx.x]);
  if (threadIdx.x % kGroup == 0) sums[blockIdx.x * 4 + row] = s;
}
