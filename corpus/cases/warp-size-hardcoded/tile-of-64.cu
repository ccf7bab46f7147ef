// case: warp-size-hardcoded
// why: A tile wider than the wave does not build for 32-lane AMD targets.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void subtract_first(float* x) {
  auto tile = cg::tiled_partition<64>(cg::this_thread_block());  // expect: warp-size-hardcoded
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  x[i] -= tile.shfl(x[i], 0);  // allow: warp-size-hardcoded
}
