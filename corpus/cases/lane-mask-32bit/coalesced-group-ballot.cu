// case: lane-mask-32bit
// why: A coalesced group can hold 64 lanes, and so can its ballot.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void count_large(const int* x, int* total) {
  const int v = x[blockIdx.x * blockDim.x + threadIdx.x];
  if (v > 0) {
    cg::coalesced_group active = cg::coalesced_threads();
    const unsigned large = active.ballot(v > 100);  // expect: lane-mask-32bit
    if (active.thread_rank() == 0) atomicAdd(total, __popc(large));  // allow: lane-mask-32bit
  }
}
