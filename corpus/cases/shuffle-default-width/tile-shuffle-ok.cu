// case: shuffle-default-width
// why: The tile's own shuffle takes no width and needs none.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void share_scale(float* x, const float* scales) {
  const auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float s = threadIdx.x % 32 == 0 ? scales[i / 32] : 0.0f;
  x[i] *= tile.shfl(s, 0);
}
