// case: lane-mask-32bit
// why: The mask type has 64 bits on exactly the targets whose wave has 64 lanes.
#include <hip/hip_runtime.h>
#include <cstdint>
#include <type_traits>

#if defined(__GFX8__) || defined(__GFX9__)
constexpr int kWave = 64;
#else
constexpr int kWave = 32;
#endif
using Mask = std::conditional_t<kWave == 64, uint64_t, uint32_t>;

__global__ void rank_nonzero(const int* x, int* rank) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const Mask present = __ballot(x[i] != 0);
  const Mask below = (Mask{1} << (threadIdx.x % kWave)) - 1;
  rank[i] = __popcll(present & below);
}
