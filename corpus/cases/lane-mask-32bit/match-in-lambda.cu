// case: lane-mask-32bit
// why: The lambda's return type cuts the set of peers to 32 lanes.
#include <cuda_runtime.h>

__global__ void count_peers(const int* keys, int* peers) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  auto same_key = [](int key) -> unsigned {  // allow: lane-mask-32bit
    return __match_any_sync(__activemask(), key);  // expect: lane-mask-32bit
  };
  peers[i] = __popcll(same_key(keys[i]));  // allow: lane-mask-32bit
}
