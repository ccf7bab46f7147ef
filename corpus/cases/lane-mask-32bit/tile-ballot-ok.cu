// case: lane-mask-32bit
// why: A tile of 32 shifts its ballot down to itself, and its ranks stay below 32.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void rank_in_tile(const int* keep, int* rank) {
  const auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned votes = tile.ballot(keep[i]);
  rank[i] = __popc(votes & ((1u << tile.thread_rank()) - 1));
}
