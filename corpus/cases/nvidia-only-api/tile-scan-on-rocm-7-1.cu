// case: nvidia-only-api -- --rocm 7.1
// why: HIP 7.1 has no cooperative-groups scan.
#include <cuda_runtime.h>
#include <cooperative_groups.h>
#include <cooperative_groups/scan.h> // allow: nvidia-only-api

namespace coop = cooperative_groups;

__global__ void offsets(int *x) {
  auto tile = coop::tiled_partition<32>(coop::this_thread_block());
  x[threadIdx.x] = coop::exclusive_scan(tile, x[threadIdx.x]); // expect: nvidia-only-api
}
