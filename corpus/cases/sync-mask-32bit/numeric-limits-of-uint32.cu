// case: sync-mask-32bit
// why: The largest uint32_t is a 32-bit mask, which HIP rejects.
#include <cuda_runtime.h>
#include <cstdint>
#include <limits>

constexpr auto kEveryLane = std::numeric_limits<std::uint32_t>::max();  // allow: sync-mask-32bit

__global__ void differences(const int* x, int* dx) {
  const int v = x[threadIdx.x];
  dx[threadIdx.x] = v - __shfl_up_sync(kEveryLane, v, 1);  // expect: sync-mask-32bit
}
