// case: lane-mask-32bit
// why: The ballot is split into two words, and both are kept.
#include <hip/hip_runtime.h>
#include <cstdint>

__global__ void pack_validity(const float* x, uint2* words, int* counts) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const uint64_t valid = __ballot(!isnan(x[i]));
  const uint32_t low = static_cast<uint32_t>(valid);
  const uint32_t high = static_cast<uint32_t>(valid >> 32);
  if (__lane_id() == 0) {
    words[i / warpSize] = make_uint2(low, high);
    counts[i / warpSize] = __popc(low) + __popc(high);
  }
}
