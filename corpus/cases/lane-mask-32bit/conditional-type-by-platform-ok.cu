// case: lane-mask-32bit
// why: The conditional type has 64 bits on every AMD target.
#include <cuda_runtime.h>
#include <cstdint>
#include <type_traits>

#ifdef USE_ROCM
constexpr bool kRocm = true;
#else
constexpr bool kRocm = false;
#endif
using vote_t = std::conditional_t<kRocm, std::uint64_t, std::uint32_t>;

__global__ void count_finite(const float* x, int* n) {
  const vote_t votes = __ballot_sync(~vote_t{0}, isfinite(x[threadIdx.x]));
  if (threadIdx.x % warpSize == 0) atomicAdd(n, __popcll(votes));
}
