// case: nvidia-only-api -- --rocm 7.1
// why: HIP 7.1 has no cg::reduce.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>  // allow: nvidia-only-api
namespace cg = cooperative_groups;

__global__ void tile_sums(int* x) {
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  x[threadIdx.x] = cg::reduce(tile, x[threadIdx.x], cg::plus<int>());  // expect: nvidia-only-api
}
