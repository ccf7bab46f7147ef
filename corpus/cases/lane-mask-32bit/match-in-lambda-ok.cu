// case: lane-mask-32bit
// why: The lambda deduces its return type, which is each platform's own mask type.
#include <cuda_runtime.h>

__global__ void count_peers(const int* keys, int* peers) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  auto same_key = [](int key) { return __match_any_sync(__activemask(), key); };
  peers[i] = __popcll(same_key(keys[i]));
}
