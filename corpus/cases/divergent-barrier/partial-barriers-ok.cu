// case: divergent-barrier
// why: These barriers are for a tile, a warp or a counted set of threads, and belong under such branches.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void specialised(float* x) {
  __shared__ float stage[256];
  auto block = cg::this_thread_block();
  auto tile = cg::tiled_partition<32>(block);
  stage[threadIdx.x] = x[threadIdx.x];
  if (threadIdx.x < 32) {
    tile.sync();
    cg::sync(tile);
  } else if (threadIdx.x < 64) {
    __syncwarp();
  } else {
#ifndef __HIP_PLATFORM_AMD__
    asm volatile("bar.sync 1, 192;");
#else
    __builtin_amdgcn_wave_barrier();
#endif
  }
  block.sync();
  x[threadIdx.x] = stage[255 - threadIdx.x];
}
