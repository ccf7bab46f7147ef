// case: sync-mask-32bit
// why: These functions are the project's own, and take no lane mask.
#include <cuda_runtime.h>

__device__ void flags_sync(unsigned bits, unsigned* word) { atomicOr(word, bits); }

struct Channel {
  unsigned* word;
  __device__ void shfl_sync(unsigned bits) { atomicAnd(word, bits); }
};

__global__ void publish(Channel channel) {
  flags_sync(0xffffffff, channel.word);
  channel.shfl_sync(0xffffffff);
  __syncwarp();
}
