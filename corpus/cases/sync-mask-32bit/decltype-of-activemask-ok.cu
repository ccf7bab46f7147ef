// case: sync-mask-32bit
// why: The mask has the type that the platform's own __activemask returns.
#include <cuda_runtime.h>

__global__ void group_sizes(const int* keys, int* sizes, int n) {
  using mask_t = decltype(__activemask());
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const mask_t here = __activemask();
  const mask_t peers = __match_any_sync(here, keys[i]);
  sizes[i] = __popcll(peers);
}
