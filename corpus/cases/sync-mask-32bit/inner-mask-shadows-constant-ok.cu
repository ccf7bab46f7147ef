// case: sync-mask-32bit
// why: The local mask hides the 32-bit constant of the same name, which only filters a checksum.
#include <cuda_runtime.h>

constexpr unsigned mask = 0xffffffffu;

__device__ unsigned low_word(unsigned long long sum) { return sum & mask; }

__global__ void checksums_agree(const unsigned long long* sums, unsigned wanted, int* bad) {
  const auto mask = __activemask();
  if (!__all_sync(mask, low_word(sums[threadIdx.x]) == wanted)) *bad = 1;
}
