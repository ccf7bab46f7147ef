// case: implicit-warp-sync
// why: The tile's sync stands between the write and the read.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void swap_pairs(float* x) {
  extern __shared__ float stage[];
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  stage[threadIdx.x] = x[threadIdx.x];
  tile.sync();
  x[threadIdx.x] = stage[threadIdx.x ^ 1];
}
