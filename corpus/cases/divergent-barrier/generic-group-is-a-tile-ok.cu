// case: divergent-barrier
// why: The helper is only given a tile, whose sync is no block barrier.
#include <cuda_runtime.h>
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

template <class Group>
__device__ void reverse(const Group& g, float* s) {
  const float v = s[g.size() - 1 - g.thread_rank()];
  g.sync();
  s[g.thread_rank()] = v;
}

__global__ void reverse_head(float* x) {
  const auto tile = cg::tiled_partition<16>(cg::this_thread_block());
  if (threadIdx.x < 16) reverse(tile, x);
}
