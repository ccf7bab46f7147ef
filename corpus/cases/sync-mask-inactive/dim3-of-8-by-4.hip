// case: sync-mask-inactive
// why: The block has 32 threads in all, so half of a 64-lane wave is absent.
#include <hip/hip_runtime.h>

constexpr unsigned long long kFull = 0xffffffffffffffffull;  // allow: sync-mask-inactive

__global__ void patch_has_edge(const float* image, int* edge) {
  const float v = image[blockIdx.x * 32 + threadIdx.y * 8 + threadIdx.x];
  if (__any_sync(kFull, v > 0.5f)) edge[blockIdx.x] = 1;  // expect: sync-mask-inactive
}

void run(const float* image, int* edge, int patches) {
  const dim3 block(8, 4);  // allow: sync-mask-inactive
  patch_has_edge<<<patches, block>>>(image, edge);  // allow: sync-mask-inactive
}
