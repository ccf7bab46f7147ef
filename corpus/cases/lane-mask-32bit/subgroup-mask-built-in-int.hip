// case: lane-mask-32bit
// why: The shift has the type of its left operand, so groups from lane 32 up get a wrong mask.
#include <hip/hip_runtime.h>
#include <cstdint>

constexpr int kChildren = 4;

__global__ void count_open_children(const int* open, int* counts) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int group = (threadIdx.x % warpSize) / kChildren;
  const uint64_t mine = ((1 << kChildren) - 1) << static_cast<uint64_t>(kChildren * group);  // expect: lane-mask-32bit
  counts[i] = __popcll(__ballot(open[i]) & mine);
}
