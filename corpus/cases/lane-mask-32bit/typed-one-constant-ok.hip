// case: lane-mask-32bit
// why: The shifted constant has the 64-bit mask type, so every lane has its bit.
#include <hip/hip_runtime.h>
#include <cstdint>

namespace config {
using lane_mask = std::uint64_t;
constexpr lane_mask one = 1;
}
#define LANES_BELOW(l) ((config::one << (l)) - 1)

__global__ void rank_hits(const int* hit, int* rank) {
  const int lane = __lane_id();
  const config::lane_mask votes = __ballot(hit[threadIdx.x]);
  rank[threadIdx.x] = __popcll(votes & LANES_BELOW(lane));
}
