// case: implicit-warp-sync
// why: The tile that the object holds is synchronised between every write and read.
#include <cuda_runtime.h>
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

struct Folder {
  cg::thread_block_tile<16> tile;
  __device__ float sum(float* s, float v) const {
    for (int d = 8; d > 0; d /= 2) {
      s[threadIdx.x] = v;
      tile.sync();
      v += s[threadIdx.x ^ d];
      cg::sync(tile);
    }
    return v;
  }
};

__global__ void sums_of_16(float* x) {
  __shared__ float s[256];
  const Folder f{cg::tiled_partition<16>(cg::this_thread_block())};
  x[threadIdx.x] = f.sum(s, x[threadIdx.x]);
}
