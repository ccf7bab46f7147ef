// case: lane-mask-32bit
// why: The probe has 32 bits, so it is gone before it reaches lane 32.
#include <hip/hip_runtime.h>

__global__ void first_done(const int* done, int* out) {
  const unsigned long long votes = __ballot(done[threadIdx.x]);
  unsigned probe = 1;
  for (int lane = 1; lane < warpSize; ++lane) {
    probe <<= 1;  // expect: lane-mask-32bit
    if (votes & probe) {  // allow: lane-mask-32bit
      *out = lane;
      break;
    }
  }
}
