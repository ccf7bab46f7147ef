// case: lane-mask-32bit
// why: The constant names 32 lanes, so a full 64-lane wave never takes the fast path.
#include <hip/hip_runtime.h>

constexpr unsigned kEveryLane = ~0u;  // allow: lane-mask-32bit

__global__ void copy_valid(const int* valid, const float* in, float* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const auto votes = __ballot(valid[i]);
  if (votes != kEveryLane) {  // expect: lane-mask-32bit
    out[i] = valid[i] ? in[i] : 0.0f;
    return;
  }
  out[i] = in[i];
}
