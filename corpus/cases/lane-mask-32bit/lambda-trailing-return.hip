// case: lane-mask-32bit
// why: The lambda's declared return type drops lanes 32 to 63.
#include <hip/hip_runtime.h>
#include <cstdint>

__global__ void count_separators(const char* text, int* count) {
  const char c = text[blockIdx.x * blockDim.x + threadIdx.x];
  auto lanes_with = [c](char wanted) -> std::uint32_t { return __ballot(c == wanted); };  // expect: lane-mask-32bit
  const unsigned long long both = lanes_with(',') | lanes_with(';');  // allow: lane-mask-32bit
  if (__lane_id() == 0) atomicAdd(count, __popcll(both));
}
