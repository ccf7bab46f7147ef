// case: divergent-barrier
// why: Every thread joins the block reduction; only the warp class is under a branch.
#include <cub/cub.cuh>

__global__ void row_sums(const float* x, float* sums, int cols) {
  using Reduce = cub::BlockReduce<float, 256>;
  using WarpReduce = cub::WarpReduce<float, 32>;
  __shared__ typename Reduce::TempStorage storage;
  __shared__ typename WarpReduce::TempStorage warp_storage;
  const bool active = threadIdx.x < cols;
  const float v = active ? x[blockIdx.x * cols + threadIdx.x] : 0.0f;
  float s = Reduce(storage).Sum(v);
  if (threadIdx.x < 32) s -= WarpReduce(warp_storage).Sum(v);
  if (threadIdx.x == 0) sums[blockIdx.x] = s;
}
