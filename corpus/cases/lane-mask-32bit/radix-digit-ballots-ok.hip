// case: lane-mask-32bit
// why: The array keeps each ballot whole, and __popc is applied only to a key.
#include <hip/hip_runtime.h>

__global__ void count_digits(const unsigned* keys, int shift, int* counts, int* weight) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned long long votes[4];
  for (int d = 0; d < 4; ++d) votes[d] = __ballot(((keys[i] >> shift) & 3u) == d);
  weight[i] = __popc(keys[i]);
  if (__lane_id() == 0) {
    for (int d = 0; d < 4; ++d) atomicAdd(&counts[d], __popcll(votes[d]));
  }
}
