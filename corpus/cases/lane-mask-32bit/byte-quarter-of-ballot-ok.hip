// case: lane-mask-32bit
// why: Each team shifts the ballot down to its own eight lanes before it is narrowed.
#include <hip/hip_runtime.h>

__global__ void bucket_hits(const int* slots, const int* wanted, int* hits) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int first = __lane_id() & ~7;
  const unsigned team = (__ballot(slots[i] == wanted[i / 8]) >> first) & 0xff;
  if (i % 8 == 0) hits[i / 8] = __popc(team);
}
