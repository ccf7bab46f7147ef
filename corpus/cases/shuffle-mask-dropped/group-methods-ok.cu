// case: shuffle-mask-dropped
// why: A group's methods carry its mask themselves.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void spread(int* x) {
  auto tile = cg::tiled_partition<16>(cg::this_thread_block());
  const int v = x[threadIdx.x];
  if (tile.any(v < 0) && !tile.all(v < 0)) x[threadIdx.x] = tile.shfl(v, 0) + __popcll(tile.ballot(v < 0));
}
