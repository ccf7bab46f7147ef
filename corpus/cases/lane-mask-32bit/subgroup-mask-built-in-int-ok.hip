// case: lane-mask-32bit
// why: The left operand has 64 bits before it is shifted by the lane.
#include <hip/hip_runtime.h>
#include <cstdint>

constexpr int kChildren = 4;

__global__ void count_open_children(const int* open, int* counts) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int group = (threadIdx.x % warpSize) / kChildren;
  const uint64_t mine = static_cast<uint64_t>((1 << kChildren) - 1) << (kChildren * group);
  counts[i] = __popcll(__ballot(open[i]) & mine);
}
