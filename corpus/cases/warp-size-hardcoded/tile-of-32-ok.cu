// case: warp-size-hardcoded
// why: A tile passes its own size as the width of every shuffle and vote.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void row_sums(const float* x, float* sums) {
  cg::thread_block_tile<32> tile = cg::tiled_partition<32>(cg::this_thread_block());
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float v = x[i];
  for (int d = 16; d > 0; d /= 2) v += tile.shfl_down(v, d);
  if (tile.any(v != 0.0f) && tile.thread_rank() == 0) sums[i / 32] = v;
}
